import * as z from "zod";
import { findingWith, setDismissed } from "@/lib/server/checks/findings";
import { SCOPE } from "@/lib/server/checks/scope";
import { call, intent } from "@/lib/server/define";

// The rules stay off the start-up path.
const views = () => import("@/lib/server/checks/views");
const proposals = () => import("@/lib/server/checks/proposals");

const ID = z.object({ id: z.string() });
const LISTING = z.object({
  scope: SCOPE,
  dismissed: z.boolean().default(false),
  open: z.string().nullable().default(null),
  limit: z.number().int().min(1).max(20_000).default(20),
});

export const calls = {
  findings: call(LISTING, async (listing, dashboard) => (await views()).findingsView(dashboard, listing)),
  findingPair: call(ID, async ({ id }, dashboard) =>
    (await views()).pairView(dashboard.model, await findingWith(dashboard, id)),
  ),
  folderPrompt: call(SCOPE.extend({ folderId: z.string() }), async (scope, dashboard) =>
    (await views()).folderPrompt(dashboard, scope),
  ),
  dismissFinding: call(
    ID.extend({ dismissed: z.boolean() }),
    ({ id, dismissed }, dashboard) => setDismissed(dashboard, id, dismissed),
    { writes: true },
  ),
};

export const intents = {
  fixFinding: intent(ID.extend({ label: z.string() }), async ({ id, label }, dashboard) =>
    (await proposals()).proposeFix(dashboard, await findingWith(dashboard, id), label),
  ),
  fitIndex: intent(
    z.object({ folderId: z.string(), hold: z.array(z.number()) }),
    async ({ folderId, hold }, dashboard) => (await proposals()).proposeFit(dashboard, folderId, hold),
  ),
  fixAll: intent(z.object({ scope: SCOPE, rule: z.string().optional() }), async ({ scope, rule }, dashboard) =>
    (await proposals()).proposeFixAll(dashboard, scope, rule),
  ),
};
