import * as z from "zod";
import { fixableAmong, repairOf } from "@/lib/audit/finding";
import { bringBack, dismiss } from "@/lib/disk/state/dismissals";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import { allFindings, currentFindings } from "@/lib/server/checks/findings";
import { findingsJson } from "@/lib/server/checks/findings-json";
import { inScope, SCOPE } from "@/lib/server/checks/scope";
import type { Dashboard } from "@/lib/server/dashboard";
import { call, intent, type Route } from "@/lib/server/define";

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

async function findingWith(dashboard: Dashboard, id: string) {
  const { open, dismissed } = await allFindings(dashboard);
  const finding = [...open, ...dismissed].find((candidate) => candidate.id === id);
  if (!finding) throw new UserError("not-found", "This finding is gone: its file has changed.");
  return finding;
}

export const calls = {
  findings: call(LISTING, async ({ scope, dismissed: wantsDismissed, open: openGroup, limit }, dashboard) => {
    const all = await allFindings(dashboard);
    const [open, dismissed] = [all.open.filter(inScope(scope)), all.dismissed.filter(inScope(scope))];
    const showsDismissed = wantsDismissed && dismissed.length > 0;
    return {
      groups: (await views()).groupViews(dashboard.model, showsDismissed ? dismissed : open, openGroup, limit),
      showsDismissed,
      dismissed: dismissed.length,
      repairable: fixableAmong(open).size,
    };
  }),
  findingPair: call(ID, async ({ id }, dashboard) =>
    (await views()).pairView(dashboard.model, await findingWith(dashboard, id)),
  ),
  folderPrompt: call(SCOPE.extend({ folderId: z.string() }), async (scope, dashboard) => {
    const doubts = (await currentFindings(dashboard)).filter(inScope(scope)).filter((finding) => !repairOf(finding));
    return (await import("@/lib/audit/prompt")).promptFor(doubts, getFolder(dashboard.model, scope.folderId).path);
  }),
  dismissFinding: call(
    ID.extend({ dismissed: z.boolean() }),
    async ({ id, dismissed }, dashboard) => {
      const [finding, { state }] = [await findingWith(dashboard, id), dashboard.workspace];
      if (dismissed) dismiss(state, dashboard.model, [finding]);
      else bringBack(state, [finding]);
    },
    { writes: true },
  ),
};

export const intents = {
  fixFinding: intent(ID.extend({ label: z.string() }), async ({ id, label }, dashboard) =>
    (await proposals()).proposeFix(dashboard, await findingWith(dashboard, id), label),
  ),
  fixAll: intent(z.object({ scope: SCOPE, rule: z.string().optional() }), async ({ scope, rule }, dashboard) =>
    (await proposals()).proposeFixAll(dashboard, scope, rule),
  ),
};

export const routes: Route[] = [
  {
    method: "GET",
    path: /^\/api\/findings$/,
    run: async ({ dashboard }) => findingsJson(await currentFindings(dashboard)),
  },
];
