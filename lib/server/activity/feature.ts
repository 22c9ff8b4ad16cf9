import * as z from "zod";
import { accept, acceptAll, newChanges } from "@/lib/actions/activity/news";
import {
  findInTrash,
  proposeFolder,
  proposeFromTrash,
  proposeRestoreAll,
  proposeVersion,
  trashedAt,
} from "@/lib/actions/activity/restore";
import { planUndoInSteps } from "@/lib/actions/activity/undo";
import { findSecrets, valuesOf } from "@/lib/audit/secrets/secrets";
import { discardFromTrash, emptyTrash } from "@/lib/disk/history/purge-trash";
import { trashedText } from "@/lib/disk/history/trash";
import { inTurns } from "@/lib/disk/in-slices";
import { call, intent } from "@/lib/server/define";
import { activityStatus, coverageOf } from "./status";
import { activityPage, changeDetails, filteredChanges, trashPage } from "./views";
import { promotedTo, whereItWent } from "./where-it-went";

export { recordWhileRunning as start } from "./recorder";

const optional = z.string().optional();
const page = z.number().int().min(1).default(1);
const FILTERS = z.object({
  show: z.enum(["new", "dashboard", "claude", "outside"]).optional(),
  folderId: optional,
  conversation: optional,
  file: optional,
  query: optional,
});
const CHANGE = z.object({ changeId: z.string() });
const ITEM = CHANGE.extend({ file: z.string() });
const ITEMS = z.object({ items: z.array(ITEM).min(1) });

export const calls = {
  activityCount: call(z.object({}), (_input, { workspace }) => newChanges(workspace).length),
  activityStatus: call(z.object({}), (_input, { workspace }) => activityStatus(workspace)),
  activity: call(FILTERS.extend({ page }), async (filters, { workspace }) => ({
    ...(await activityPage(workspace, filters)),
    coverage: coverageOf(workspace),
  })),
  changeDetails: call(CHANGE.extend({ file: optional }), ({ changeId, file }, { workspace }) =>
    changeDetails(workspace, changeId, file),
  ),
  acceptChanges: call(z.object({ ids: z.array(z.string()) }), ({ ids }, { workspace }) => accept(workspace, ids), {
    writes: true,
  }),
  acceptAllChanges: call(
    FILTERS,
    async (filters, { workspace }) => acceptAll(workspace, await filteredChanges(workspace, filters)),
    { writes: true },
  ),
  trash: call(z.object({ query: optional, page }), (filters, { workspace }) => trashPage(workspace, filters)),
  inTrash: call(z.object({ folderId: z.string(), path: z.string() }), ({ folderId, path }, { workspace }) =>
    trashedAt(workspace, folderId, path),
  ),
  trashedText: call(ITEM, async (item, { workspace }) => {
    const [text = ""] = findInTrash(workspace, [item]).map((found) => trashedText(workspace.history, found));
    return { text, secrets: valuesOf(await findSecrets(text)) };
  }),
  whereItWent: call(z.object({ folderId: z.string(), path: z.string() }), ({ folderId, path }, { workspace }) =>
    whereItWent(workspace, folderId, path),
  ),
  promotedTo: call(z.object({ folderId: z.string(), path: z.string() }), ({ folderId, path }, { workspace }) =>
    promotedTo(workspace, folderId, path),
  ),
  discardFromTrash: call(ITEMS, ({ items }, { workspace }) => discardFromTrash(workspace, items), { writes: true }),

  emptyTrash: call(z.object({ upTo: z.string() }), ({ upTo }, { workspace }) => emptyTrash(workspace, upTo), {
    writes: true,
  }),
};

export const intents = {
  undo: intent(CHANGE, async ({ changeId }, { workspace }) => ({
    plan: await inTurns(planUndoInSteps(workspace, changeId)),
  })),
  restoreVersion: intent(
    ITEM.extend({ side: z.enum(["before", "after"]) }),
    ({ changeId, file, side }, { workspace }) => proposeVersion(workspace, changeId, file, side),
  ),
  restoreFromTrash: intent(ITEMS, ({ items }, { workspace }) => proposeFromTrash(workspace, items)),
  restoreFolder: intent(z.object({ dir: z.string() }), ({ dir }, { workspace }) => proposeFolder(workspace, dir)),
  restoreAll: intent(z.object({ alarm: z.enum(["lost", "reversed"]) }), ({ alarm }, { workspace }) =>
    proposeRestoreAll(workspace, alarm),
  ),
};
