"use client";

import { useMemo } from "react";
import { ActivityAlarms, ActivityStatus } from "@/components/activity/activity-status";
import { AttentionList } from "@/components/audit/attention-list";
import { useMemory } from "@/components/data/memory";
import { placesOf } from "@/components/data/places";
import { useWaitingDrafts, WaitingDrafts } from "@/components/editor/waiting-drafts";
import { NextStep } from "@/components/review/next-step";
import { Page, Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";
import { FirstRun } from "./first-run";
import { PlacesTable } from "./places-table";

/** With fewer, the findings come at once, so the table waits for them rather than jump. */
const FEW_NOTES = 1000;

export function OverviewPage() {
  const memory = useMemory();
  const drafts = useWaitingDrafts();
  const places = useMemo(() => placesOf(memory).filter(({ group }) => group !== "No memory yet"), [memory]);
  const folders = [...new Set(places.map(({ folder }) => folder))];
  const notes = folders.reduce((sum, { noteCount }) => sum + noteCount, 0);
  const facts = memory.rows.size - notes;
  const inIndexes = facts > 0 ? `, and ${plural(facts, "fact")} written straight in an index` : "";
  const lead = `Claude Code keeps ${plural(notes, "note")} in ${plural(folders.length, "memory folder")}${inIndexes}. Each folder’s index loads at the start of a conversation; a note loads only when Claude opens it.`;

  // Drafts stand on top, and are known at once: what comes below waits for them rather than jump.
  if (!drafts) return <Page title="Overview" lead={places.length > 0 && lead} />;
  return (
    <Page title="Overview" lead={places.length > 0 && lead}>
      <ActivityAlarms />
      <WaitingDrafts />
      {places.length ? (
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
                  <PlacesTable places={places} />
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
