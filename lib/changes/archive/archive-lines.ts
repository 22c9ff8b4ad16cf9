import { stemWordsOf } from "@/lib/changes/fit/describe";
import { fileIn } from "@/lib/changes/folder-file";
import { isTaken } from "@/lib/changes/notes/create-note";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { conventionsOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { contextOf, topOf } from "@/lib/memory/index/context";
import { latestDate } from "@/lib/memory/index/facts";
import { printIndex } from "@/lib/memory/index/print";
import { type LineRange, nodesOn } from "@/lib/memory/index/remove";
import {
  descendantsOf,
  type IndexNode,
  type IndexTree,
  parseIndex,
  textOf,
  withDescendants,
} from "@/lib/memory/index/tree";
import type { Folder } from "@/lib/memory/model";
import { fileNameFor, newNoteText } from "@/lib/memory/note/new-note";
import { dayOf } from "@/lib/memory/text/dates";
import { plainText, plural, shorten, withoutKeys } from "@/lib/memory/text/words";
import { addListings, archiveDirOf, readListings } from "./ledger";
import { excerpter, takeOut } from "./places";

/**
 * Moves sections, rows or facts of the index into one note in the archive, under the headings and parents that they had.
 * The lines are those of the index as the plan so far leaves it, so call this once for a folder, before `archiveNotes`.
 */
export function archiveLines(plan: PlanBuilder, given: Folder, ranges: LineRange[]): string {
  const folder = plannedFolder(plan, given);
  const file = indexFileOf(folder);
  const tree = parseIndex(plan.text(file) ?? "");
  const leaving = nodesToArchive(tree, ranges);
  const [first] = leaving;
  if (!first || !folder.index) throw new UserError("not-found", `${file} has nothing to archive on those lines.`);

  const { text, after } = excerpter(tree)(leaving.flatMap(withDescendants));
  const { mtimeMs } = folder.index;
  const name = nameOf(leaving, topOf(tree), mtimeMs);
  const dir = archiveDirOf(folder);
  const { shape } = conventionsOf(folder);
  const onRecord = new Set(readListings(folder).map(({ note }) => note));
  const isInUse = (own: string) => onRecord.has(dir + own) || isTaken(plan, folder, dir + own);
  const path = dir + fileNameFor(stemWordsOf(name), "project", conventionsOf(folder), isInUse);
  const modifiedMs = latestDate(text, mtimeMs) ?? Math.floor(mtimeMs);
  const description = "Archived from the index. Unarchive this note to put its lines back.";
  plan.save(
    fileIn(folder, path),
    newNoteText({ name, description, type: "project", body: text, modifiedMs }, shape),
    modifiedMs,
  );

  takeOut(tree, leaving);
  plan.edit(file, () => printIndex(tree));
  addListings(plan, folder, [{ note: path, after, text: "" }]);
  return leaving.length === 1
    ? `Archive “${name}”`
    : `Archive ${plural(leaving.length, "part")} of the index of ${folder.name}`;
}

/** The outermost nodes that go. A heading stays over what is under it and was not chosen, unless only it was. */
function nodesToArchive(tree: IndexTree, ranges: LineRange[]): IndexNode[] {
  const { own } = nodesOn(tree, ranges);
  const top = topOf(tree);
  const goes = (node: IndexNode) => {
    if (!own.has(node) || node === top || node.kind === "frontmatter") return false;
    const under = descendantsOf(node).filter(({ kind }) => kind !== "comment" && kind !== "rule");
    const chosen = under.filter((child) => own.has(child));
    return node.kind === "item" || !chosen.length || chosen.length === under.length;
  };
  const within = (parent: IndexNode): IndexNode[] =>
    parent.children.flatMap((node) => (goes(node) ? node : within(node)));
  return within(tree.root);
}

const titleOf = (node: IndexNode) => shorten(withoutKeys(plainText(textOf(node))), 80);

function nameOf(nodes: IndexNode[], top: IndexNode, notAfter: number): string {
  const [first, second] = nodes;
  if (first && !second && first.kind !== "row" && first.kind !== "table") return titleOf(first) || "From the index";
  const headings = new Set(nodes.map((node) => contextOf(node, top).findLast(({ depth }) => depth)));
  const [heading] = headings.size === 1 ? headings : [];
  const days = nodes
    .flatMap((node) => latestDate(textOf(node), notAfter) ?? [])
    .sort((a, b) => a - b)
    .map(dayOf);
  const span = [...new Set([days[0], days.at(-1)])].join(" to ");
  return (heading ? titleOf(heading) : "From the index") + (span ? `, ${span}` : "");
}
