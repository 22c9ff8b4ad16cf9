import * as z from "zod";
import type { Verdict, Verdicts } from "@/lib/audit/verify/verdict";
import type { State, StateFile } from "@/lib/disk/state/state";
import type { Workspace } from "@/lib/disk/workspace";

const STORED = z.object({
  verdict: z.enum(["holds", "outdated", "contradicts", "unsure"]),
  reason: z.string(),
  quotes: z.array(z.object({ file: z.string(), line: z.number(), text: z.string() })),
  text: z.string().optional(),
  version: z.string(),
  at: z.number().min(0).max(8e15),
  repository: z.string().nullable(),
  commit: z.string().nullable(),
});

const VERDICTS: StateFile<Verdicts> = {
  name: "verdicts.json",
  empty: {},
  keeps: (item) => STORED.safeParse(item).success,
};

export const verdictsPath = (state: State) => state.path(VERDICTS.name);

export const readVerdicts = (state: State) => state.read(VERDICTS);

/** Each replaces the one that its file had. A command and the dashboard may both be adding some. */
export const addVerdicts = ({ state, lock }: Workspace, added: Verdicts) =>
  lock.hold(() => state.update(VERDICTS, (stored) => ({ ...stored, ...added })));

/** A verdict repeats its note's text, so it must go when that does. The caller holds the lock. */
export function forgetVerdicts(state: State, shouldGo: (verdict: Verdict, file: string) => boolean): void {
  const stored = Object.entries(readVerdicts(state));
  const kept = stored.filter(([file, verdict]) => !shouldGo(verdict, file));
  if (kept.length < stored.length) state.write(VERDICTS, Object.fromEntries(kept));
}
