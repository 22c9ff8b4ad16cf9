import { basename, join } from "node:path";
import { newChanges, undoneIn } from "@/lib/actions/activity/news";
import { trashByFolder } from "@/lib/actions/activity/restore";
import { pathIn } from "@/lib/changes/folder-file";
import { type Change, type ChangedFile, isKnown, isVague, type RecordedState } from "@/lib/changes/plan";
import { pastPathsOf, presentPathOf } from "@/lib/changes/restore/moves";
import { folderHolding } from "@/lib/changes/restore/versions";
import type { History } from "@/lib/disk/history/history";
import { listTrash, type TrashItem, trashedText } from "@/lib/disk/history/trash";
import { inTurns, mapInSlices } from "@/lib/disk/in-slices";
import type { Workspace } from "@/lib/disk/workspace";
import { findNote, instructionFiles } from "@/lib/memory/lookup";
import { INDEX_NAME, type Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { fold, matcherOf, termsOf } from "@/lib/memory/text/fold";
import { mapInSteps } from "@/lib/memory/util/steps";
import { diffFile, type FileDiff } from "@/lib/server/preview/file-diff";
import { learnedIn } from "./learned";

const PAGE = 50;
const MOST_DIFFS = 50;

export interface Filters {
  show?: "new" | Change["by"];
  folderId?: string;
  conversation?: string;
  /** A real path. */
  file?: string;
  query?: string;
  page: number;
}

/** Where a file is in the dashboard. `path` and `instruction` are set only while it can be opened. */
export function placeOf(model: Model, file: string) {
  const folder = folderHolding(model, file);
  const path = folder && pathIn(folder.path, file);
  const isThere = folder && path && (path === INDEX_NAME ? folder.index : findNote(folder, path));
  const instruction = folder ? undefined : [...instructionFiles(model).values()].find((it) => it.realFile === file);
  return { file, folderId: folder?.id ?? null, path: isThere ? path : null, instruction: instruction?.file ?? null };
}

function pageOf<T>(all: T[], asked: number) {
  const pages = Math.max(1, Math.ceil(all.length / PAGE));
  const page = Math.min(asked, pages);
  return { items: all.slice((page - 1) * PAGE, page * PAGE), total: all.length, page, pages };
}

const matcher = (query = "") => {
  const terms = termsOf(query);
  const matches = matcherOf(terms);
  return (text: () => string) => !terms.length || matches(fold(text()));
};

export async function filteredChanges(workspace: Workspace, filters: Omit<Filters, "page">): Promise<Change[]> {
  const { show, folderId, conversation, file, query } = filters;
  const folder = workspace.model.folders.find(({ id }) => id === folderId);
  const matches = matcher(query);
  const changes = workspace.history.list();
  const ofFile = file ? pastPathsOf(changes, file) : null;
  const chosen = (show === "new" ? newChanges(workspace) : changes).filter(
    (change) =>
      (!show || show === "new" || change.by === show) &&
      (!conversation || change.conversation === conversation) &&
      (!ofFile || ofFile.has(change.id)) &&
      (!folderId || change.files.some((entry) => folder && isInside(folder.path, entry.file))),
  );
  if (!query) return chosen;
  const learned = await mapInSlices(chosen, learnedIn(workspace.history));
  return chosen.filter(({ summary, files }, i) =>
    matches(() => [summary, learned[i]?.text, ...files.map((entry) => basename(entry.file))].join(" ")),
  );
}

export async function activityPage(workspace: Workspace, filters: Filters) {
  const { history, model } = workspace;
  const news = new Set(newChanges(workspace));
  const undone = undoneIn(history.list());
  const found = await filteredChanges(workspace, filters);
  const { items, ...paging } = pageOf(found, filters.page);
  const rows = await mapInSlices(items, async (change) => {
    const { id, at, by, summary, conversation, interrupted, files } = change;
    const notes = files.filter(({ file }) => basename(file) !== INDEX_NAME);
    const main = notes.find(({ after }) => after) ?? notes[0] ?? files[0];
    return {
      id,
      at,
      by,
      summary,
      learned: await learnedIn(history)(change),
      conversation,
      interrupted,
      place: placeOf(model, main?.file ?? ""),
      isNew: news.has(change),
      isUndo: Boolean(change.undoes),
      undoneBy: undone.get(id) ?? null,
      isIncomplete: files.some(({ before, after }) => isVague(before) || isVague(after)),
    };
  });
  return { ...paging, rows, newCount: found.filter((change) => news.has(change)).length };
}

export type ChangeRow = Awaited<ReturnType<typeof activityPage>>["rows"][number];

async function diffOf(
  history: History,
  { file, before, after, movedTo }: ChangedFile,
  arrival?: ChangedFile,
): Promise<FileDiff> {
  const next = arrival ? arrival.after : after;
  const bytesOf = (state: RecordedState) => (isKnown(state) ? history.blobs.find(state.version) : null);
  const old = bytesOf(before);
  const now = bytesOf(next);
  if ((old || !before) && (now || !next)) return { ...(await diffFile(file, old, now)), movedTo };
  const why = (state: RecordedState) =>
    state === "unknown" ? "is not known" : state === "purged" ? "was purged from history" : "is gone or damaged";
  const gaps = [
    before && !old && `The version before this change ${why(before)}.`,
    next && !now && `The version after it ${why(next)}.`,
    (old || now) && `Shown is the whole file ${old ? "before" : "after"} the change.`,
  ];
  const { hunks, secrets } = await diffFile(file, null, old ?? now);
  return {
    file,
    action: !before ? "create" : next ? "edit" : "delete",
    secrets,
    hunks: hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map((line) => ` ${line.slice(1)}`) })),
    remark: gaps.filter(Boolean).join(" "),
  };
}

/** A change's diffs, or that of one of its files, and which of the versions could be restored. */
export async function changeDetails({ history }: Workspace, changeId: string, file?: string) {
  const { files } = history.get(changeId);
  const changes = history.list();
  const only = file && (pastPathsOf(changes, file).get(changeId) ?? file);
  const seen = history.seen.current();
  const created = new Map(files.filter(({ before }) => !before).map((entry) => [entry.file, entry]));
  const arrivals = new Set(files.map(({ movedTo }) => created.get(movedTo ?? "")));
  const shown = files.filter((entry) => (only ? entry.file === only : !arrivals.has(entry)));
  const differs = (then: string, state: RecordedState) =>
    isKnown(state) &&
    history.blobs.has(state.version) &&
    seen.get(presentPathOf(changes, changeId, then))?.version !== state.version;
  return {
    files: await mapInSlices(shown.slice(0, MOST_DIFFS), async (entry) => ({
      diff: await diffOf(history, entry, created.get(entry.movedTo ?? "")),
      restorable: (["before", "after"] as const).filter((side) => !entry.movedTo && differs(entry.file, entry[side])),
    })),
    moreFiles: Math.max(0, shown.length - MOST_DIFFS),
  };
}

/** Of the folders with several files in the trash, the latest are offered whole. A search finds the others. */
const MOST_FOLDERS = 5;

export async function trashPage({ history, model }: Workspace, { query, page }: Pick<Filters, "query" | "page">) {
  const all = listTrash(history);
  const matches = matcher(query);
  const isMatch = (item: TrashItem) =>
    matches(
      () => `${folderHolding(model, item.file)?.name ?? ""} ${basename(item.file)} ${trashedText(history, item)}`,
    );
  const found = (await inTurns(mapInSteps(all, (item) => (isMatch(item) ? [item] : [])))).flat();
  const { items, ...paging } = pageOf(found, page);
  const rows = items.map(({ state, ...item }) => ({ ...item, place: placeOf(model, item.file) }));
  const folders = [...trashByFolder(model, found)]
    .filter(([, own]) => own.length > 1)
    .slice(0, MOST_FOLDERS)
    .map(([dir, own]) => ({ dir, name: folderHolding(model, join(dir, INDEX_NAME))?.name ?? dir, count: own.length }));
  return { ...paging, rows, folders, all: { count: all.length, newestAt: all[0]?.at ?? "" } };
}

export type TrashRow = Awaited<ReturnType<typeof trashPage>>["rows"][number];
