import * as z from "zod";
import { type FitOptions, fitIndex } from "@/lib/changes/fit/fit-index";
import { findNote, getFolder } from "@/lib/memory/lookup";
import { intent } from "@/lib/server/define";
import { openedCount } from "@/lib/server/transcripts/usage";

export const intents = {
  fitIndex: intent(z.object({ folderId: z.string(), hold: z.array(z.number()) }), ({ folderId, hold }, dashboard) => {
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
  }),
};
