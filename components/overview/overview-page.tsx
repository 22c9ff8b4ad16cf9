"use client";

import { useMemo } from "react";
import { ActivityStatus } from "@/components/activity/activity-status";
import { useMemory } from "@/components/data/memory";
import { placesOf } from "@/components/data/places";
import { AttentionList } from "@/components/findings/attention-list";
import { ReviewStatus } from "@/components/review/review-status";
import { Page, Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { plural } from "@/lib/memory/words";
import { FirstRun } from "./first-run";
import { PlacesTable } from "./places-table";

export function OverviewPage() {
  const memory = useMemory();
  const places = useMemo(() => placesOf(memory).filter(({ group }) => group !== "No memory yet"), [memory]);
  const folders = [...new Set(places.map(({ folder }) => folder))];
  const notes = folders.reduce((sum, { noteCount }) => sum + noteCount, 0);
  const lead = `Claude Code keeps ${plural(notes, "note")} in ${plural(folders.length, "memory folder")}. Each folder’s index loads at the start of a conversation; a note loads only when Claude opens it.`;

  return (
    <Page title="Overview" lead={places.length > 0 && lead}>
      <ActivityStatus />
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
          <ReviewStatus />
          <AttentionList />
          <Section title="Projects">
            <PlacesTable places={places} />
          </Section>
        </>
      ) : (
        <FirstRun />
      )}
    </Page>
  );
}
