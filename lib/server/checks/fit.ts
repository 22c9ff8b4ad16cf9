import { type FitOptions, fitIndex } from "@/lib/changes/fit/fit-index";
import { findNote, getFolder } from "@/lib/memory/lookup";
import type { Dashboard } from "@/lib/server/dashboard";
import { openedCount } from "@/lib/server/transcripts/usage";

/** The result lists what leaves the index, so that the user can hold some of it back. */
export function proposeFit(dashboard: Dashboard, folderId: string, hold: number[]) {
  const folder = getFolder(dashboard.model, folderId);
  const moves: Parameters<NonNullable<FitOptions["onMove"]>>[0][] = [];
  const opened = (path: string) => {
    const note = findNote(folder, path);
    return note ? openedCount(dashboard, note) : null;
  };
  const plan = dashboard.workspace.plan((builder) =>
    fitIndex(builder, folder, { hold, opened, onMove: (move) => moves.push(move) }),
  );
  return { plan, result: moves, confirm: true };
}
