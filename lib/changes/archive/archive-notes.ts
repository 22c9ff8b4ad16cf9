import { firstIndexText } from "@/lib/changes/entries/add-entries";
import { fitIndex } from "@/lib/changes/fit/fit-index";
import { fileIn } from "@/lib/changes/folder-file";
import { takesEntries } from "@/lib/changes/notes/create-note";
import { linksTo } from "@/lib/changes/notes/delete-notes";
import { moveFile } from "@/lib/changes/notes/rename-note";
import { describeNotes } from "@/lib/changes/notes/selection";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { isArchived } from "@/lib/memory/archive";
import { UserError } from "@/lib/memory/errors";
import { linksIn } from "@/lib/memory/index/entries";
import { printIndex } from "@/lib/memory/index/print";
import { reachOf } from "@/lib/memory/index/reach";
import { inlineReferences } from "@/lib/memory/index/references";
import { entriesPointingTo, unlinkedLines } from "@/lib/memory/index/remove-links";
import { indexPathsOf } from "@/lib/memory/index/sub-index";
import { descendantsOf, type IndexNode, parseIndex, withDescendants } from "@/lib/memory/index/tree";
import { getNote, instructionFiles } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { isInArchive, isMarkdownPath } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { atOnce, type Steps } from "@/lib/memory/util/steps";
import { addListings, archiveDirOf, dropListings, freePath, type Listing, readListings } from "./ledger";
import { followMoves, type Moves } from "./links";
import { excerpter, takeOut } from "./places";

/** Moves notes to the folder's `archive/`, with the same bytes and dates, and takes their entries out. Never overwrites. */
export const archiveNotes = (plan: PlanBuilder, folder: Folder, paths: string[]) =>
  atOnce(archiveNotesInSteps(plan, folder, paths));

export function* archiveNotesInSteps(plan: PlanBuilder, given: Folder, chosen: string[]): Steps<string> {
  const paths = [...new Set(chosen)];
  const start = plannedFolder(plan, given);
  for (const path of paths) refuseIfUnfit(plan, start, path);
  // An agent's folder with no index loads nothing as it is.
  const needsIndex = !start.index && start.kind !== "agent";
  if (needsIndex) createIndex(plan, start, new Set(paths));
  const folder = needsIndex ? plannedFolder(plan, given) : start;

  const moves: Moves = new Map();
  for (const path of paths) {
    moves.set(path, moveToArchive(plan, folder, path));
    yield;
  }
  let listings: Listing[] = [];
  for (const from of indexPathsOf(folder)) {
    if (moves.has(from) || isInArchive(from) || !plan.exists(fileIn(folder, from))) continue;
    listings = listings.concat(yield* takeEntries(plan, folder, from, moves));
  }
  const listed = new Set(listings.map(({ was }) => was));
  for (const [was, note] of moves) {
    const unlisted = reachOf(given).get(was)?.reach === "none" || undefined;
    if (!listed.has(was)) listings.push({ note, was, unlisted, text: "" });
  }

  const archivedBefore = new Set(readListings(folder).map(({ note }) => note));
  const moved: Moves = new Map([...moves].filter(([was, now]) => was !== now));
  yield* followMoves(plan, folder, moved, (path) => archivedBefore.has(path));
  // What is on record for a note that was deleted from the archive must not pass for that of a new one.
  const reused = new Set([...moved.values()].filter((path) => archivedBefore.has(path)));
  if (reused.size) dropListings(plan, folder, reused);
  addListings(plan, reused.size ? plannedFolder(plan, given) : folder, listings);

  yield;
  const result = plannedFolder(plan, given);
  yield;
  if (needsIndex && result.index?.load.cutAt) fitIndex(plan, result);
  else warnIfCutOff(plan, given, result);
  return `Archive ${describeNotes(paths)}`;
}

function refuseIfUnfit(plan: PlanBuilder, folder: Folder, path: string): void {
  if (path === INDEX_NAME) throw new UserError("bad-request", `${indexFileOf(folder)} is the index, not a note.`);
  const note = getNote(folder, path);
  const refuse = (why: string) => new UserError("bad-request", `${note.file} cannot be archived: ${why}.`);
  if (!takesEntries(folder)) throw refuse("its folder has no index, and Claude lists every file in it");
  if (isArchived(folder, note)) throw refuse("it is archived already");
  const importer = instructionFiles(plan.model).get(note.file)?.importedBy;
  if (importer) throw refuse(`${importer} imports it. Take that line out first`);
}

/** With no index the client lists every note by itself, those in `archive/` too. */
function createIndex(plan: PlanBuilder, folder: Folder, leaving: Set<string>): void {
  const text = firstIndexText(folder, ({ path }) => leaving.has(path) || (isMarkdownPath(path) && !isInArchive(path)));
  plan.save(indexFileOf(folder), text);
  plan.notice(`${folder.name} gets an index that lists its other notes. With none, Claude lists the archive too.`);
}

function moveToArchive(plan: PlanBuilder, folder: Folder, path: string): string {
  if (isInArchive(path)) return path;
  const wanted = archiveDirOf(folder) + path;
  const free = freePath(plan, folder, wanted);
  if (free !== wanted) plan.notice(`${folder.name} already has ${wanted}, so this one becomes ${free}.`);
  moveFile(plan, fileIn(folder, path), fileIn(folder, free), (text) => text);
  return free;
}

/**
 * An entry leaves with the plain lines under it. In the index, a line that says more keeps its words and loses the link,
 * since nothing that loads may point at an archived note. In a sub-index such a link follows instead.
 */
function* takeEntries(plan: PlanBuilder, folder: Folder, from: string, moves: Moves): Steps<Listing[]> {
  const file = fileIn(folder, from);
  const removal = linksTo(folder, from, new Set(moves.keys()));
  const tree = parseIndex(
    inlineReferences(plan.text(file) ?? "", (target) => removal.isTarget({ kind: "file", target })),
  );
  const pathsIn = (node: IndexNode) => linksIn(node).flatMap((link) => linkedPath(folder, from, link) ?? []);
  const leadsToOther = (node: IndexNode) => pathsIn(node).some((path) => !moves.has(path));
  const entries = new Set(entriesPointingTo(tree, removal));
  const leaving = new Set([...entries].filter((node) => !descendantsOf(node).some(leadsToOther)));
  const withOwnLines = (node: IndexNode): IndexNode[] => [
    node,
    ...node.children.filter((child) => !leaving.has(child)).flatMap(withOwnLines),
  ];

  const excerpt = excerpter(tree);
  const listings: Listing[] = [];
  const unlinked = new Map<IndexNode, string[]>();
  const gone = new Set([...leaving].flatMap(withDescendants));
  for (const node of descendantsOf(tree.root)) {
    if (!leaving.has(node)) {
      const lines = from === INDEX_NAME && !gone.has(node) ? unlinkedLines(node, removal.isTarget) : node.lines;
      if (lines === node.lines) continue;
      unlinked.set(node, lines);
    }
    yield;
    const place = excerpt(leaving.has(node) ? withOwnLines(node) : [node]);
    for (const was of new Set(pathsIn(node))) {
      const note = moves.get(was);
      if (note) listings.push({ note, was, from, ...place });
    }
  }
  if (!listings.length) return [];
  for (const [node, lines] of unlinked) node.lines = lines;
  takeOut(tree, [...leaving]);
  plan.edit(file, () => printIndex(tree));
  return listings;
}

/** Tells of the notes that stay, but that Claude reached only through what is archived. */
export function warnIfCutOff(plan: PlanBuilder, before: Folder, after: Folder): void {
  const wasReached = (path: string) => (reachOf(before).get(path)?.reach ?? "none") !== "none";
  const cutOff = [...reachOf(after)]
    .filter(([path, { reach }]) => reach === "none" && wasReached(path) && !isInArchive(path))
    .map(([path]) => path);
  if (!cutOff.length) return;
  const named = cutOff.slice(0, 3).join(", ") + (cutOff.length > 3 ? " and more" : "");
  plan.notice(`In ${before.name}, nothing will lead to ${plural(cutOff.length, "other note")} any more: ${named}.`);
}
