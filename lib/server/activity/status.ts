import { type Alarm, alarmsIn, newChanges } from "@/lib/actions/activity/news";
import { hasLooked } from "@/lib/disk/history/outside";
import { firstLook, PLACES } from "@/lib/disk/history/places";
import { RETENTION } from "@/lib/disk/history/retention";
import { inTurns } from "@/lib/disk/in-slices";
import type { Workspace } from "@/lib/disk/workspace";

const FILES_NAMED = 3;

const alarmView = (alarms: Alarm[]) => ({
  count: alarms.length,
  files: alarms.slice(0, FILES_NAMED).map(({ file }) => file),
  isByClaude: alarms.every(({ by }) => by === "claude"),
  changeIds: [...new Set(alarms.map(({ changeId }) => changeId))],
});

/** What is new, and what of it calls for "Restore all". */
export async function activityStatus(workspace: Workspace) {
  const isKnown = hasLooked(workspace);
  const news = newChanges(workspace);
  const { lost, reversed } = await inTurns(alarmsIn(workspace, news));
  const byClaude = news.filter(({ by }) => by === "claude").length;
  return {
    count: news.length,
    isKnown,
    byClaude,
    lost: alarmView(lost),
    reversed: alarmView(reversed),
  };
}

/** How far back history goes, and what feeds it. */
export function coverageOf({ state, env }: Workspace) {
  const since = firstLook(state.read(PLACES));
  return { since: Number.isFinite(since) ? since : null, transcripts: env.transcripts, limits: RETENTION };
}
