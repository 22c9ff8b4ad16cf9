import * as z from "zod";
import { findingWith, setDismissed } from "@/lib/actions/audit/findings";
import { SCOPE } from "@/lib/audit/scope";
import { call, intent } from "@/lib/server/define";

// The rules stay off the start-up path.
const views = () => import("./views");
const proposals = () => import("@/lib/actions/audit/fix");

const ID = z.object({ id: z.string() });
const LISTING = z.object({
  scope: SCOPE,
  dismissed: z.boolean().default(false),
  open: z.string().nullable().default(null),
  limit: z.number().int().min(1).max(20_000).default(20),
});
const REPAIRS = z.object({ scope: SCOPE, rule: z.string().optional(), skip: z.array(z.string()).default([]) });

export const calls = {
  findings: call(LISTING, async (listing, dashboard) => (await views()).findingsView(dashboard, listing)),
  findingPair: call(ID, async ({ id }, { workspace }) =>
    (await views()).pairView(workspace.model, await findingWith(workspace, id)),
  ),
  related: call(z.object({ folderId: z.string(), path: z.string() }), async ({ folderId, path }, { model }) =>
    (await import("./related")).relatedView(model, folderId, path),
  ),
  folderPrompt: call(SCOPE.extend({ folderId: z.string() }), async (scope, dashboard) =>
    (await views()).folderPrompt(dashboard, scope),
  ),
  dismissFinding: call(
    ID.extend({ dismissed: z.boolean() }),
    ({ id, dismissed }, { workspace }) => setDismissed(workspace, id, dismissed),
    { writes: true },
  ),
};

export const intents = {
  fixFinding: intent(ID.extend({ label: z.string() }), async ({ id, label }, { workspace }) =>
    (await proposals()).proposeFix(workspace, await findingWith(workspace, id), label),
  ),
  fitIndex: intent(
    z.object({ folderId: z.string(), hold: z.array(z.number()) }),
    async ({ folderId, hold }, { workspace }) => (await proposals()).proposeFit(workspace, folderId, hold),
  ),
  fixAll: intent(REPAIRS, (choice, { workspace, events }) =>
    events.during("Working out the fixes", async (onProgress) =>
      (await proposals()).proposeFixAll(workspace, choice, onProgress),
    ),
  ),
};
