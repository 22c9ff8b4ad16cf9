// The archive's own record of where each note was listed. It is a file in the archive, so it travels with the folder.
import { fileIn } from "@/lib/changes/folder-file";
import { isTaken } from "@/lib/changes/notes/create-note";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { isLedger, ledgerFormatOf } from "@/lib/memory/archive";
import { UserError } from "@/lib/memory/errors";
import type { Folder } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";

/** By the id of a line: the id of the sibling above it, or "" for a first one. */
export type Neighbours = Record<string, string>;

/** One place that an archived note had. A note that was listed twice has two. */
export interface Listing {
  /** Its path in the archive. */
  note: string;
  /** Its path before. Left out, the note is made of lines of the index and was never a file. */
  was?: string;
  /** It got another name in the archive, and returns under that one. */
  renamed?: true;
  /** The index or sub-index that held `text`. */
  from?: string;
  after?: Neighbours;
  /** Nothing led to it, so it gets no entry when it returns. */
  unlisted?: true;
  /** Its entry as it stood, under its headings and parents. */
  text: string;
}

const FORMAT = 1;
const HEAD = `---
name: Entries of archived notes
description: Where each archived note was listed, so that it can return to its place
archiveFormat: ${FORMAT}
---
`;
/** A code fence keeps an entry's links from being read as the ledger's own. */
const OPENING = /^(~{3,}) markdown (\{.*\})$/s;

/** `archive/`, as the disk spells it. */
export function archiveDirOf({ dirs, ignoresCase }: Folder): string {
  const existing = ignoresCase && dirs.map(baseName).find((name) => name.toLowerCase() === "archive");
  return `${existing || "archive"}/`;
}

/** `path`, or else the first of `name-2.md`, `name-3.md` and so on that is free. */
export function freePath(plan: PlanBuilder, folder: Folder, path: string): string {
  let free = path;
  for (let n = 2; isTaken(plan, folder, free); n++) free = path.replace(/(\.\w+)?$/, `-${n}$1`);
  return free;
}

function parseHeader(json: string): Omit<Listing, "text"> | null {
  try {
    const header = JSON.parse(json);
    const isPath = (value: unknown) => value === undefined || typeof value === "string";
    return typeof header.note === "string" && isPath(header.was) && isPath(header.from) ? header : null;
  } catch {
    return null;
  }
}

/** The listings, and between them whatever else the file holds, which is kept as it is. */
function parseLedger(text: string): (Listing | string)[] {
  const lines = text.split("\n");
  const parts: (Listing | string)[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, fence = "", json] = OPENING.exec(lines[at] ?? "") ?? [];
    const header = json && parseHeader(json);
    const end = header ? lines.indexOf(fence, at + 1) : -1;
    if (!header || end < 0) {
      parts.push(`${lines[at]}${at < lines.length - 1 ? "\n" : ""}`);
      continue;
    }
    const body = lines.slice(at + 1, end).map((line) => `${line}\n`);
    parts.push({ ...header, text: body.join("") });
    at = end;
  }
  return parts;
}

function printListing({ text, ...header }: Listing): string {
  const longest = (text.match(/~{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "~".repeat(longest + 1);
  return `${fence} markdown ${JSON.stringify(header)}\n${text}${fence}\n`;
}

const printLedger = (parts: (Listing | string)[]) =>
  parts.map((part) => (typeof part === "string" ? part : printListing(part))).join("");

/** Merging two folders can leave more than one. */
function ledgersOf(folder: Folder) {
  const ledgers = folder.notes.filter(isLedger);
  const newer = ledgers.find((ledger) => ledgerFormatOf(ledger) !== FORMAT);
  if (newer) throw new UserError("unreadable", `${newer.file} was written by a newer memory-dashboard. Update first.`);
  return ledgers;
}

/** The newest first, which is the order in which they fall back into place. */
export const readListings = (folder: Folder): Listing[] =>
  ledgersOf(folder).flatMap(({ text }) => parseLedger(text).filter((part) => typeof part !== "string"));

/** `folder` must be as the plan so far leaves it. */
export function addListings(plan: PlanBuilder, folder: Folder, listings: Listing[]): void {
  const [ledger] = ledgersOf(folder);
  const file = fileIn(folder, ledger?.path ?? freePath(plan, folder, `${archiveDirOf(folder)}ENTRIES.md`));
  const parts = parseLedger(plan.text(file) ?? `${HEAD}\n`);
  const first = parts.findIndex((part) => typeof part !== "string");
  const at = first < 0 ? parts.length : first;
  plan.save(file, printLedger([...parts.slice(0, at), ...listings, ...parts.slice(at)]));
  plan.rearranges = true;
}

/** Keeps a note's places when it gets another name inside the archive. */
export function renameInListings(plan: PlanBuilder, folder: Folder, from: string, to: string): void {
  for (const ledger of ledgersOf(folder)) {
    const parts = parseLedger(ledger.text);
    const own = parts.filter((part) => typeof part !== "string").filter(({ note }) => note === from);
    for (const listing of own) Object.assign(listing, { note: to, renamed: true });
    if (own.length) plan.save(fileIn(folder, ledger.path), printLedger(parts));
  }
}

export function dropListings(plan: PlanBuilder, folder: Folder, notes: Set<string>): void {
  for (const ledger of ledgersOf(folder)) {
    const file = fileIn(folder, ledger.path);
    const rest = printLedger(
      parseLedger(ledger.text).filter((part) => typeof part === "string" || !notes.has(part.note)),
    );
    if (rest.trim() === HEAD.trim()) plan.remove(file, indexFileOf(folder));
    else plan.save(file, rest);
  }
}
