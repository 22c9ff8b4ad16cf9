import { join } from "node:path";
import { addEntries, entryFor, warnIfPushedOut } from "@/lib/changes/entries/add-entries";
import { fileIn } from "@/lib/changes/folder-file";
import { relink } from "@/lib/changes/notes/relink";
import { moveFile } from "@/lib/changes/notes/rename-note";
import { describeNotes } from "@/lib/changes/notes/selection";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { isLedger } from "@/lib/memory/archive";
import { indexFormatOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { measureIndex } from "@/lib/memory/index/budget";
import { printIndex } from "@/lib/memory/index/print";
import { reachOf } from "@/lib/memory/index/reach";
import { unlinkedLines } from "@/lib/memory/index/remove-links";
import { type IndexNode, parseIndex, textOf } from "@/lib/memory/index/tree";
import { findNote, getNote } from "@/lib/memory/lookup";
import type { Link } from "@/lib/memory/markdown/links";
import { type LinkScope, linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { isInArchive, outOfArchive } from "@/lib/memory/paths";
import { groupBy } from "@/lib/memory/util/group-by";
import type { Steps } from "@/lib/memory/util/steps";
import { dropListings, freePath, type Listing, readListings } from "./ledger";
import { followMoves, type Moves, respelled, retarget } from "./links";
import { Returner } from "./places";

/** Reads the links of archived text, which are still spelled as they were when it left. */
class OldLinks {
  /** By every path that a note has had: the one that it has. */
  private readonly today = new Map<string, string>();
  private readonly scope: LinkScope;

  constructor(
    folder: Folder,
    listings: Listing[],
    private readonly moves: Moves,
  ) {
    for (const { path } of folder.notes) this.today.set(archivedSpelling(path), path);
    for (const { note, was } of listings.toReversed()) if (was && findNote(folder, note)) this.today.set(was, note);
    for (const { path } of folder.notes) this.today.set(path, path);
    const names = new Map(folder.notes.map(({ path, name }) => [path, name]));
    const notes = [...this.today].map(([path, now]) => ({ path, name: names.get(now) ?? null }));
    // Of two spellings of one note, the first is the one that a bare name is taken for.
    notes.sort((a, b) => Number(isInArchive(a.path)) - Number(isInArchive(b.path)));
    this.scope = { ...folder, notes };
  }

  /** The entry of `listing` means its own note, even if a new one has taken the name since. */
  noteOf(link: Pick<Link, "kind" | "target">, from: string, listing?: Listing): string {
    const written = linkedPath(this.scope, from, link) ?? "";
    return written === listing?.was ? listing.note : (this.today.get(written) ?? "");
  }

  /** The text of the file that was `from`, for its place `to`. */
  mend(text: string, from: string, to: string, listing?: Listing): string {
    return retarget(text, (link) => {
      const written = linkedPath(this.scope, from, link);
      const note = this.noteOf(link, from, listing);
      const now = this.moves.get(note) ?? note;
      const isStillAway = isInArchive(now) && link.kind !== "file";
      return !written || !note || now === written || isStillAway ? link.target : respelled(link, to, written, now);
    });
  }
}

/** A link may have followed a note into the archive, and have been archived itself before that note returned. */
const archivedSpelling = (path: string) => (isInArchive(path) ? path : `archive/${path}`);

/** Brings notes back from the archive, each with its entry under its old headings. Archived lines rejoin the index. */
export function* unarchiveNotes(plan: PlanBuilder, given: Folder, named: string[]): Steps<string> {
  const folder = plannedFolder(plan, given);
  // `archive/*.md` names the ledger too.
  const chosen = named.length > 1 ? named.filter((path) => !isLedger(getNote(folder, path))) : named;
  for (const path of chosen) {
    const note = getNote(folder, path);
    if (!isInArchive(path)) throw new UserError("bad-request", `${note.file} is not in the archive.`);
    if (isLedger(note)) throw new UserError("bad-request", `${note.file} is the archive's own record, not a note.`);
  }
  const listings = readListings(folder);
  const byNote = groupBy(listings, ({ note }) => note);
  const isLines = (path: string) => byNote.get(path)?.some(({ was }) => !was) && folder.index !== null;
  const moves: Moves = new Map();
  const links = new OldLinks(folder, listings, moves);

  const paths = new Set(chosen);
  // Lines of the index would point at these notes, so they return together.
  for (const path of chosen.filter(isLines)) {
    const linked = linksOf(getNote(folder, path)).filter(({ kind }) => kind !== "mention");
    for (const note of linked.map((link) => links.noteOf(link, INDEX_NAME))) {
      if (byNote.get(note)?.some(({ was }) => was && was !== note)) paths.add(note);
    }
  }
  for (const path of paths) {
    yield;
    if (isLines(path)) plan.remove(fileIn(folder, path), indexFileOf(folder));
    else moves.set(path, moveOut(plan, folder, path, byNote.get(path)?.[0]));
    for (let dir = path; dir.includes("/"); ) {
      dir = dir.slice(0, dir.lastIndexOf("/"));
      plan.pruneIfEmpty(join(folder.path, dir));
    }
  }
  const renames = new Map([...moves].map(([old, path]) => [old, { path }]));
  for (const [path, now] of moves) {
    const was = byNote.get(path)?.[0]?.was;
    if (getNote(folder, path).encoding === "windows-1252") continue;
    // A note that someone put in the archive by hand has links that start from there.
    const mend = (text: string) =>
      was && was !== path ? links.mend(text, was, now) : relink(text, folder, path, renames);
    plan.edit(fileIn(folder, now), mend);
    yield;
  }
  yield* followMoves(plan, folder, moves, (path) => byNote.has(path));

  const returning = listings.filter(({ note }) => paths.has(note));
  const withText = returning.map((listing) =>
    isLines(listing.note)
      ? { ...listing, from: INDEX_NAME, text: bodyOf(getNote(folder, listing.note).text).replace(/^\n/, "") }
      : listing,
  );
  const neighbours = new Map(listings.flatMap(({ after }) => Object.entries(after ?? {})));
  for (const [from, own] of groupBy(withText, (listing) => listing.from)) {
    const to = from && (moves.get(links.noteOf({ kind: "file", target: from }, INDEX_NAME)) ?? from);
    if (from && to && plan.exists(fileIn(folder, to)))
      yield* putBack(plan, folder, { from, to, listings: own, links, neighbours, moves });
  }
  dropListings(plan, folder, paths);
  yield;
  listTheRest(plan, given, moves, new Set(returning.flatMap(({ note, unlisted }) => (unlisted ? note : []))));
  return `Unarchive ${describeNotes([...paths].map(outOfArchive))}`;
}

function moveOut(plan: PlanBuilder, folder: Folder, path: string, listing?: Listing): string {
  const wanted = outOfArchive(listing?.was && !listing.renamed ? listing.was : path);
  const isIndex = wanted.toLowerCase() === INDEX_NAME.toLowerCase();
  const free = freePath(plan, folder, isIndex ? "MEMORY-2.md" : wanted);
  if (free !== wanted) plan.notice(`${folder.name} already has ${wanted}, so this one returns as ${free}.`);
  moveFile(plan, fileIn(folder, path), fileIn(folder, free), (text) => text);
  return free;
}

interface Return {
  /** The index or sub-index, as it was named and as it is now. */
  from: string;
  to: string;
  listings: Listing[];
  links: OldLinks;
  neighbours: Map<string, string>;
  moves: Moves;
}

function* putBack(plan: PlanBuilder, folder: Folder, { from, to, listings, links, neighbours, moves }: Return): Steps {
  const file = fileIn(folder, to);
  const before = plan.text(file) ?? "";
  const tree = parseIndex(before);
  const returner = new Returner(tree, neighbours);
  for (const listing of listings) {
    const without = (node: IndexNode, isOut: (note: string) => boolean) => {
      const isTarget = (link: Pick<Link, "kind" | "target">) => {
        const note = links.noteOf(link, from, listing);
        // A link that was written into the archive is its author's own, and stays.
        const isOwn = note !== listing.note && isInArchive(link.target.replace(/^\.\//, ""));
        return Boolean(listing.was) && !isOwn && isOut(note);
      };
      return links.mend(textOf({ ...node, lines: unlinkedLines(node, isTarget) }), from, to, listing).split("\n");
    };
    const mended = (node: IndexNode, isOut: (note: string) => boolean) =>
      node.kind === "fence" || node.kind === "comment" ? node.lines : without(node, isOut);
    returner.putBack(listing.text, listing.after ?? {}, {
      linesOf: (node) => mended(node, (note) => isInArchive(note) && !moves.has(note)),
      remnantOf: (node) => mended(node, isInArchive),
    });
    yield;
  }
  const after = printIndex(tree);
  if (to === INDEX_NAME) {
    warnIfPushedOut(plan, folder, before, after);
    const { cutAt } = measureIndex(after, indexFormatOf(folder));
    if (cutAt)
      plan.notice(`The index of ${folder.name} will be cut at line ${cutAt}. Fit it, so that all of it loads.`);
  }
  plan.edit(file, () => after);
}

/** A note whose entry is not on record, or whose sub-index is gone, gets a new one. */
function listTheRest(plan: PlanBuilder, given: Folder, moves: Moves, unlisted: Set<string>): void {
  const folder = plannedFolder(plan, given);
  if (!folder.index) return;
  const entries = [...moves].flatMap(([archived, path]) => {
    const note = findNote(folder, path);
    const needsOne = note && !unlisted.has(archived) && reachOf(folder).get(path)?.reach === "none";
    return needsOne ? { line: entryFor(folder, note), type: note.type } : [];
  });
  if (entries.length) addEntries(plan, folder, entries);
}
