import { unwatchFile, watchFile } from "node:fs";
import * as z from "zod";
import { verdictsPath } from "@/lib/disk/verify/verdicts";
import type { Dashboard } from "@/lib/server/dashboard";
import { call, intent } from "@/lib/server/define";

// Loaded on first use, to keep them off the start-up path.
const asking = () => import("./asking");
const keeping = () => import("@/lib/actions/verify/keep-holding");
const views = () => import("./views");

/** A project's or a folder's id, or some files. */
const TARGET = z.union([z.object({ scope: z.string() }), z.object({ files: z.array(z.string()) })]);
const QUESTION = z.object({ target: TARGET, all: z.boolean() });
const SCOPE = z.object({ scope: z.string().nullable() });
const WRITES = { writes: true };

export type Target = z.output<typeof TARGET>;
export type Question = z.output<typeof QUESTION>;

export const calls = {
  verifyRequest: call(QUESTION, async (question, dashboard) => (await asking()).requestView(dashboard, question)),
  verifyStart: call(
    QUESTION.extend({ shown: z.string(), budgetUsd: z.number().min(0.01).max(1000) }),
    async (input, dashboard) => (await asking()).start(dashboard, input),
    WRITES,
  ),
  verifyProgress: call(z.object({}), async (_, dashboard) => (await asking()).progressView(dashboard)),
  verifyCancel: call(z.object({}), async (_, dashboard) => (await asking()).cancel(dashboard), WRITES),
  verifyDismiss: call(z.object({}), async (_, dashboard) => (await asking()).dismiss(dashboard), WRITES),
  verdict: call(z.object({ folderId: z.string(), path: z.string() }), async ({ folderId, path }, { workspace }) =>
    (await views()).verdictOn(workspace, folderId, path),
  ),
  holding: call(SCOPE, async ({ scope }, { workspace }) => (await keeping()).holdingIn(workspace, scope).length),
};

export const intents = {
  keepHolding: intent(SCOPE, async ({ scope }, { workspace }) => (await keeping()).keepHolding(workspace, scope)),
};

/** The command stores verdicts too, and an open page shows them. */
export function start({ workspace, events, signals }: Dashboard): void {
  const file = verdictsPath(workspace.state);
  const tell = ({ mtimeMs }: { mtimeMs: number }, before: { mtimeMs: number }) => {
    if (mtimeMs !== before.mtimeMs) events.changed();
  };
  watchFile(file, { interval: 1000, persistent: false }, tell);
  signals.once("stop", () => unwatchFile(file, tell));
}
