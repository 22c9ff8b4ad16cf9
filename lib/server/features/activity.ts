import * as z from "zod";
import { isKnown } from "@/lib/changes/plan";
import { firstLook, PLACES } from "@/lib/disk/history/places";
import { discardFromTrash, RETENTION } from "@/lib/disk/history/retention";
import { listTrash, trashedText } from "@/lib/disk/history/trash";
import { UserError } from "@/lib/memory/errors";
import { type Alarm, accept, alarmsIn, newChanges } from "@/lib/server/activity/news";
import { findInTrash, restorePlan, revertPlan } from "@/lib/server/activity/restore";
import { activityPage, changeDetails, filteredChanges, trashPage } from "@/lib/server/activity/views";
import { call, intent } from "@/lib/server/define";

export { recordWhileRunning as start } from "@/lib/server/activity/recorder";

const FILES_NAMED = 3;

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

const alarmView = (alarms: Alarm[]) => ({
  count: alarms.length,
  files: alarms.slice(0, FILES_NAMED).map(({ file }) => file),
  isByClaude: alarms.every(({ by }) => by === "claude"),
  changeIds: [...new Set(alarms.map(({ changeId }) => changeId))],
});

export const calls = {
  activityCount: call(z.object({}), (_input, { workspace }) => newChanges(workspace).length),
  activityStatus: call(z.object({}), (_input, { workspace }) => {
    const news = newChanges(workspace);
    const { lost, reversed } = alarmsIn(workspace, news);
    const byClaude = news.filter(({ by }) => by === "claude").length;
    return { count: news.length, byClaude, lost: alarmView(lost), reversed: alarmView(reversed) };
  }),
  activity: call(FILTERS.extend({ page }), (filters, { workspace, env }) => {
    const since = firstLook(workspace.state.read(PLACES));
    return {
      ...activityPage(workspace, filters),
      coverage: { since: Number.isFinite(since) ? since : null, transcripts: env.transcripts, limits: RETENTION },
    };
  }),
  changeDetails: call(CHANGE.extend({ file: optional }), ({ changeId, file }, { workspace }) =>
    changeDetails(workspace, changeId, file),
  ),
  acceptChanges: call(z.object({ ids: z.array(z.string()) }), ({ ids }, { workspace }) => accept(workspace, ids), {
    writes: true,
  }),
  acceptAllChanges: call(
    FILTERS,
    (filters, { workspace }) => {
      const ids = filteredChanges(workspace, filters).flatMap(({ id, by }) => (by === "dashboard" ? [] : id));
      return accept(workspace, ids);
    },
    { writes: true },
  ),
  trash: call(z.object({ query: optional, page }), (filters, { workspace }) => trashPage(workspace, filters)),
  trashedText: call(
    ITEM,
    (item, { workspace }) => findInTrash(workspace, [item]).map((found) => trashedText(workspace.history, found))[0],
  ),
  discardFromTrash: call(ITEMS, ({ items }, { workspace }) => discardFromTrash(workspace, items), { writes: true }),
  /** `upTo` is the newest deletion that the user saw: one that came since is not theirs to lose. */
  emptyTrash: call(
    z.object({ upTo: z.string() }),
    ({ upTo }, { workspace }) =>
      discardFromTrash(
        workspace,
        listTrash(workspace.history).filter(({ at }) => at <= upTo),
      ),
    { writes: true },
  ),
};

export const intents = {
  revertChange: intent(CHANGE, ({ changeId }, { workspace }) => ({ plan: revertPlan(workspace, changeId) })),
  restoreVersion: intent(
    ITEM.extend({ side: z.enum(["before", "after"]) }),
    ({ changeId, file, side }, { workspace }) => {
      const { files } = workspace.history.get(changeId);
      const state = files.find((entry) => entry.file === file)?.[side] ?? null;
      if (!isKnown(state)) throw new UserError("not-found", `History does not have that version of ${file}.`);
      const afterApply = () => accept(workspace, files.length === 1 ? [changeId] : []);
      return { plan: restorePlan(workspace, [{ file, state, replaces: true }]), confirm: true, afterApply };
    },
  ),
  restoreFromTrash: intent(ITEMS, ({ items }, { workspace }) => {
    const wanted = findInTrash(workspace, items).map((item) => ({ ...item, replaces: false }));
    const afterApply = () => {
      const waiting = new Set(listTrash(workspace.history).map(({ changeId }) => changeId));
      return accept(
        workspace,
        items.map(({ changeId }) => changeId).filter((id) => !waiting.has(id)),
      );
    };
    return { plan: restorePlan(workspace, wanted), afterApply };
  }),
  restoreAll: intent(z.object({ alarm: z.enum(["lost", "reversed"]) }), ({ alarm }, { workspace }) => {
    const alarms = alarmsIn(workspace, newChanges(workspace))[alarm];
    const afterApply = () => accept(workspace, alarmView(alarms).changeIds);
    return { plan: restorePlan(workspace, alarms), confirm: true, afterApply };
  }),
};
