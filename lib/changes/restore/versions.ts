import { basename, dirname, extname } from "node:path";
import { pathIn } from "@/lib/changes/folder-file";
import { removeEntries } from "@/lib/changes/notes/delete-notes";
import { type Change, isKnown, type KnownState } from "@/lib/changes/plan";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { type Folder, INDEX_NAME, type Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { decode, sameBytes, toLf } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";
import { append, groupBy } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import type { Steps } from "@/lib/memory/util/steps";
import { restoreEntriesInSteps, restoreLostIndex } from "./entries";

/** History, as far as a plan needs it. */
export interface StoredHistory {
  /** Newest first. */
  changes: Change[];
  readBlob(version: string): Uint8Array;
  hasBlob(version: string): boolean;
}

export interface Wanted {
  file: string;
  /** Where it was, if its folder has moved since. */
  deletedFrom?: string;
  /** Null: the file should not exist. */
  state: KnownState | null;
  /** Whether it replaces what is there now. If not, both are kept. */
  replaces: boolean;
  /** As in an undo: a note that had no entry gets none. */
  isExact?: boolean;
}

const PAST_INDEXES_TRIED = 200;

const textOf = (bytes: Uint8Array) => toLf(decode(bytes)?.text ?? "");

/** Whether letter case counts is left to `isInside`. */
const byFoldedPath = memoize((folders: Folder[]) => groupBy(folders, ({ path }) => path.toLowerCase()));

/** The innermost. */
export function folderHolding({ folders }: Model, file: string): Folder | undefined {
  for (let dir = file.toLowerCase(); ; dir = dirname(dir)) {
    const folder = byFoldedPath(folders)
      .get(dir)
      ?.find(({ path }) => isInside(path, file));
    if (folder || dir === dirname(dir)) return folder;
  }
}

function* pastTexts({ changes, readBlob, hasBlob }: StoredHistory, file: string): Generator<string> {
  const entries = changes.flatMap(({ files }) => files.filter((entry) => entry.file === file));
  const versions = entries.flatMap(({ before, after }) =>
    [after, before].filter(isKnown).map(({ version }) => version),
  );
  for (const version of [...new Set(versions)].slice(0, PAST_INDEXES_TRIED)) {
    if (hasBlob(version)) yield textOf(readBlob(version));
  }
}

function freeName(plan: PlanBuilder, file: string): string {
  const stem = file.slice(0, file.length - extname(file).length);
  const extension = extname(file);
  for (let count = 1; ; count++) {
    const name = `${stem}-restored${count > 1 ? `-${count}` : ""}${extension}`;
    if (!plan.exists(name)) return name;
  }
}

/**
 * Puts files back as they were, with their bytes, mtime and mode; entries come and go with their notes.
 * `onAside` hears of each that went to another path than its own, because that was taken or has moved.
 */
export function* restoreVersions(
  plan: PlanBuilder,
  past: StoredHistory,
  wanted: Wanted[],
  onAside: (target: string, item: Wanted) => void,
): Steps<string> {
  const returning = new Map<Folder, string[]>();
  const leaving = new Map<Folder, string[]>();
  /** An index that comes back whole gains no entry, not even for a note that had none. */
  const wholeIndexes = new Set(
    wanted.flatMap(({ file, replaces }) =>
      basename(file) === INDEX_NAME && (replaces || !plan.exists(file)) ? file : [],
    ),
  );
  for (const item of wanted) {
    yield;
    const { file, state, replaces } = item;
    const folder = folderHolding(plan.model, file);
    const now = plan.content(file);
    const isIndex = folder && file === indexFileOf(folder);
    plan.allow(file);
    if (!state) {
      plan.remove(file);
      if (folder && !isIndex) append(leaving, folder, pathIn(folder.path, file));
      continue;
    }
    const bytes = past.readBlob(state.version);
    const isTaken = now && !replaces && !sameBytes(now.bytes, bytes);
    const target = isTaken && !isIndex ? freeName(plan, file) : file;
    if (isTaken || (item.deletedFrom ?? file) !== file) onAside(target, item);
    if (isTaken && isIndex) {
      restoreLostIndex(plan, folder, textOf(bytes));
      continue;
    }
    if (isTaken) plan.notice(`There is a new ${basename(file)}, so the old one comes back as ${basename(target)}.`);
    plan.allow(target);
    plan.put(target, { ...state, bytes, link: now ? undefined : state.link });
    if (folder && !isIndex && (isTaken || (!now && !wholeIndexes.has(indexFileOf(folder)))))
      append(returning, folder, pathIn(folder.path, target));
  }
  for (const [folder, paths] of leaving) yield void removeEntries(plan, folder, paths);
  const exact = new Set(wanted.flatMap(({ file, isExact }) => (isExact ? file : [])));
  for (const [folder, paths] of returning) {
    yield* restoreEntriesInSteps(plan, folder, paths, (file) => pastTexts(past, file), exact);
  }
  const names = wanted.map(({ file }) => basename(file));
  const kind = names.includes(INDEX_NAME) ? "file" : "note";
  return `${wanted.some(({ state }) => state) ? "Restore" : "Delete"} ${names.length === 1 ? names[0] : plural(names.length, kind)}`;
}
