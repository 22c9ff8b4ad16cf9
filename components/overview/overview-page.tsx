"use client";

import { ActivityAlarms, ActivityStatus } from "@/components/activity/activity-status";
import { AttentionList } from "@/components/audit/attention-list";
import { useMemory } from "@/components/data/memory";
import { isEmpty, repositoriesOf } from "@/components/data/places";
import { useWaitingDrafts, WaitingDrafts } from "@/components/editor/waiting-drafts";
import { NextStep } from "@/components/review/next-step";
import { Page, Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";
import { FirstRun } from "./first-run";
import { ProjectsTable } from "./projects-table";

/** With fewer, the findings come at once, so the table waits for them rather than jump. */
const FEW_NOTES = 1000;

export function OverviewPage() {
  const memory = useMemory();
  const drafts = useWaitingDrafts();
  const repositories = repositoriesOf(memory).filter(({ group }) => group !== "No memory yet");
  const folders = [...memory.folders.values()].filter((folder) => !isEmpty(folder));
  const notes = folders.reduce((sum, { noteCount }) => sum + noteCount, 0);
  const facts = memory.rows.size - notes;
  const inIndexes = facts > 0 ? `, and ${plural(facts, "fact")} written straight in an index` : "";
  const lead = `Claude Code keeps ${plural(notes, "note")} in ${plural(folders.length, "memory folder")}${inIndexes}. Each folder’s index loads at the start of a conversation; a note loads only when Claude opens it.`;

  // Drafts stand on top, and are known at once: what comes below waits for them rather than jump.
  if (!drafts) return <Page title="Overview" lead={repositories.length > 0 && lead} />;
  return (
    <Page title="Overview" lead={repositories.length > 0 && lead}>
      <ActivityAlarms />
      <WaitingDrafts />
      {repositories.length ? (
        <>
          {memory.about.configDirs.map(
            ({ path, problem }) =>
              problem && (
                <Notice key={path} tone="warning">
                  {problem}
                </Notice>
              ),
          )}
          <NextStep />
          <ActivityStatus />
          <AttentionList>
            {(isPending) => (
              <div className={isPending && notes < FEW_NOTES ? "appear-late" : undefined}>
                <Section title="Projects">
                  <ProjectsTable repositories={repositories} />
                </Section>
              </div>
            )}
          </AttentionList>
        </>
      ) : (
        <FirstRun />
      )}
    </Page>
  );
}
