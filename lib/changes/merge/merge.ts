import { addEntriesInSteps, entryFor } from "@/lib/changes/entries/add-entries";
import { refuseIfUntrusted } from "@/lib/changes/folder-file";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedIndex, plannedNote } from "@/lib/changes/planned-folder";
import type { IndexLoad } from "@/lib/memory/client/load";
import { conventionsOf } from "@/lib/memory/conventions";
import { entriesPastCut, entriesPushedOut, measureIndex } from "@/lib/memory/index/budget";
import { parseEntries } from "@/lib/memory/index/entries";
import { reachInSteps, reachOf } from "@/lib/memory/index/reach";
import { type LinkTest, removeLinks } from "@/lib/memory/index/remove-links";
import type { Link } from "@/lib/memory/markdown/links";
import { linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, type Note } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";
import { atOnce, mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { type IncomingFile, markdownOf, placeIn, whyIndexIsFixed, withText } from "./files";
import { findPlace } from "./find-place";
import { mergeIndexInSteps } from "./merge-index";
import { changeName, resuffixed, suffixLinks } from "./names";
import { type PathChange, replacePaths } from "./replace-paths";

export type { IncomingFile };

/** For two different files of one name: keep both, only the destination's, or only the one that arrives. */
export const CLASH_CHOICES = ["both", "existing", "incoming"] as const;
export type ClashChoice = (typeof CLASH_CHOICES)[number];

export interface MergeOptions {
  /** By incoming path. The default is "both". */
  choices?: Record<string, ClashChoice>;
  /** Paths to replace in the text that arrives. */
  replace?: PathChange[];
  /** Incoming paths to leave out, with their entries. Pass the whole set and name them here, so that links resolve. */
  omit?: string[];
}

export interface MergedFile {
  path: string;
  /** Its path in the destination. */
  to: string;
  /** "identical" also covers a file that an earlier merge brought; the last three settle a clash. */
  outcome: "added" | "identical" | ClashChoice;
}

export interface MergeReport {
  /** Every incoming file but the index and those omitted. */
  files: MergedFile[];
  index: "unchanged" | "added" | "merged";
  /** Notes that were given an entry, because the merged index would have hidden them. */
  listed: string[];
  /** The resulting index; null when there is none. */
  load: IndexLoad | null;
}

/** What earlier merges of the same plan brought, by destination. */
const arrivedIn = memoize((_: PlanBuilder) => new Map<string, Note[]>());

/**
 * Merges files into a folder, which need not exist yet. It removes nothing, overwrites a note only on the choice
 * "incoming", and changes nothing when run again.
 */
export const mergeInto = (...merge: Parameters<typeof mergeIntoInSteps>) => atOnce(mergeIntoInSteps(...merge));

export function* mergeIntoInSteps(
  plan: PlanBuilder,
  folder: Folder,
  files: IncomingFile[],
  options: MergeOptions = {},
): Steps<MergeReport> {
  refuseIfUntrusted(folder);
  plan.allow(folder.path);
  // An index that cannot be merged arrives like any other file: beside the one that is here.
  const whyFixed = whyIndexIsFixed(plan, folder);
  const index = whyFixed ? undefined : files.find((file) => file.path === INDEX_NAME && markdownOf(file) !== null);
  const others = files.filter((file) => file !== index);
  const source = asFolder(folder, (yield* mapInSteps(others, asNote)).flat(), index ? markdownOf(index) : null);
  const notesBefore = arrivedIn(plan).get(folder.path) ?? folder.notes;
  const before = asFolder(folder, notesBefore, whyFixed ? null : plan.text(indexFileOf(folder)));

  const omitted = new Set(options.omit);
  const reserved = new Set(files.map(({ path }) => path));
  const taken = new Set(before.notes.map(({ path }) => path.normalize().toLowerCase()));
  const placed = yield* mapInSteps(
    others.filter(({ path }) => !omitted.has(path)),
    (file) => ({ file, ...findPlace(plan, folder, file, { ...options, reserved, taken }) }),
  );
  const suffixes = new Map(
    placed.flatMap(({ file, suffix }) => (suffix === null ? [] : [[file.path, suffix] as const])),
  );
  const adapt = (text: string, path: string) =>
    replacePaths(suffixLinks(text, source, path, suffixes), options.replace ?? []);

  // Reach goes by the links of every note.
  yield* mapInSteps([...source.notes, ...before.notes], linksOf);
  const wikiLinked = suffixes.size ? new Set([source, before].flatMap(wikiTargets)) : new Set();
  const notes = new Map(before.notes.map((note) => [note.path, note]));
  for (const { file, to, suffix, outcome } of placed) {
    if (outcome === "identical" || outcome === "existing") continue;
    yield;
    let text = markdownOf(file);
    if (text !== null) text = adapt(text, file.path);
    // Two notes may share a `name` until a [[link]] has to tell them apart.
    if (text !== null && suffix && wikiLinked.has(file.path))
      text = changeName(text, (name) => resuffixed(name, suffix));
    const { path: _, ...write } = text === null ? file : withText(file, text);
    plan.put(placeIn(folder, to), write);
    for (const note of asNote({ ...write, path: to })) notes.set(to, note);
  }
  const after = asFolder(folder, [...notes.values()], null);
  arrivedIn(plan).set(folder.path, after.notes);

  const outcomes = new Map(placed.map(({ to, outcome }) => [to, outcome]));
  if (index && source.index && !omitted.has(INDEX_NAME)) {
    const isTarget: LinkTest = (link) => {
      const path = linkedPath(source, INDEX_NAME, link) ?? "";
      return omitted.has(path) && !notes.has(path);
    };
    const { text } = source.index;
    const incoming = adapt(omitted.size ? removeLinks(text, { isTarget, isOther: () => true }).text : text, INDEX_NAME);
    const pathOf = (link: Link) => linkedPath(after, INDEX_NAME, link);
    const wordingFor = (path: string) => {
      const outcome = omitted.has(path) ? "existing" : outcomes.get(path);
      return outcome === "existing" || outcome === "incoming" ? outcome : "both";
    };
    const { path: _, link: __, ...whole } = withText({ ...index, link: undefined }, incoming);
    yield;
    if (!before.index || (!before.index.text.trim() && incoming.trim())) plan.put(indexFileOf(folder), whole);
    else {
      const merged = yield* mergeIndexInSteps(before.index.text, incoming, { pathOf, wordingFor });
      plan.edit(indexFileOf(folder), () => merged);
    }
  }

  const wasReached = (side: Folder, path: string) => (reachOf(side).get(path)?.reach ?? "none") !== "none";
  const arrived = placed.map(({ file, to, outcome }) => ({ path: file.path, to, outcome }));
  const fixedNow = whyFixed ?? (index ? null : whyIndexIsFixed(plan, folder));
  if (fixedNow) {
    if (arrived.some(({ outcome }) => outcome !== "identical")) {
      plan.notice(`${indexFileOf(folder)} ${fixedNow}, so no entry is added to it. Check that it lists every note.`);
    }
    return { files: arrived, index: "unchanged", listed: [], load: null };
  }
  yield* reachInSteps(before);
  yield* reachInSteps(source);
  const listed = yield* listHiddenNotes(plan, after, [
    ...before.notes.filter(({ path }) => wasReached(before, path)).map(({ path }) => path),
    ...placed.filter(({ file }) => wasReached(source, file.path)).map(({ to }) => to),
  ]);
  const text = plan.text(indexFileOf(folder));
  const changed = text !== (before.index?.text ?? null);
  return {
    files: arrived,
    index: !changed ? "unchanged" : before.index ? "merged" : "added",
    listed,
    load: text === null ? null : yield* measure(plan, before, text, changed),
  };
}

function asNote(file: IncomingFile): Note[] {
  const text = /(?:^|\/)\./.test(file.path) ? null : markdownOf(file);
  return text === null ? [] : [plannedNote(file.path, text, file.mtimeMs)];
}

function asFolder(folder: Folder, notes: Note[], indexText: string | null): Folder {
  const index = plannedIndex(indexText, folder);
  const sorted = notes.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return { ...folder, notes: sorted, index: index && { ...index, crlf: folder.index?.crlf ?? false } };
}

const wikiTargets = (folder: Folder) =>
  [...folder.notes, ...(folder.index ? [folder.index] : [])]
    .flatMap(linksOf)
    .flatMap((link) => (link.kind === "wiki" ? [linkedPath(folder, INDEX_NAME, link)] : []));

/** With no index Claude lists every note itself, so an index from one side must not hide the other's. */
function* listHiddenNotes(plan: PlanBuilder, after: Folder, mustReach: string[]): Steps<string[]> {
  const text = plan.text(indexFileOf(after));
  if (text === null) return [];
  const merged = asFolder(after, after.notes, text);
  yield* reachInSteps(merged);
  const wanted = new Set(mustReach);
  const hidden = merged.notes
    .filter(({ path, problem }) => wanted.has(path) && !problem && reachOf(merged).get(path)?.reach === "none")
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
  if (!hidden.length) return [];
  const entries = yield* mapInSteps(hidden, (note) => ({ line: entryFor(merged, note), type: note.type }));
  yield* addEntriesInSteps(plan, merged, entries, { warns: false });
  return hidden.map(({ path }) => path);
}

function* measure(plan: PlanBuilder, before: Folder, text: string, changed: boolean): Steps<IndexLoad> {
  const format = conventionsOf(before);
  const load = measureIndex(text, format);
  if (!changed || load.cutAt === null) return load;
  yield;
  const lost = entriesPastCut(parseEntries(text), load).length;
  yield;
  const pushed = entriesPushedOut(before.index?.text ?? "", text, format).length;
  const detail = pushed ? `, of which ${pushed} load today` : "";
  plan.notice(
    `The index of ${before.name} will be too long: ${plural(lost, "entry", "entries")} will not load${detail}.`,
  );
  return load;
}
