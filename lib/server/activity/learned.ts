// What a change says, in the words of the memory itself. It is read from the stored versions, so every record has it.
import { basename } from "node:path";
import { findSecrets, maskerFor } from "@/lib/audit/secrets/secrets";
import { type Change, isKnown, type RecordedState } from "@/lib/changes/plan";
import type { History } from "@/lib/disk/history/history";
import { INDEX_NAME } from "@/lib/memory/model";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { readNoteFields } from "@/lib/memory/note/note";
import { plainText, shorten } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

const MOST_CHARS = 140;
const MOST_BYTES = 200_000;
/** How much of a long line is shown before its first changed word. */
const LEAD_CHARS = 40;
/** Our other summaries name what the user did, which says more than the lines that it touched. */
const PLAIN_SAVE = /^(?:Edit|Create) /;

export interface Learned {
  verb: "Added" | "Changed" | "Removed" | "Deleted";
  text: string;
  /** Other lines that were added, changed or removed with it. */
  moreLines: number;
}

interface Version {
  description: string;
  lines: string[];
}

const isHeading = (line: string) => line.startsWith("#");

function versionOf(text: string): Version {
  const lines = bodyOf(text)
    .split("\n")
    .map((line) => line.trim());
  return {
    description: readNoteFields(text, 0, 0).description ?? "",
    lines: lines.filter((line) => /[\p{L}\p{N}•]/u.test(line) && !line.startsWith("```")),
  };
}

/** The lines that only `own` has, headings last. */
function onlyIn(own: Version, other: Version): string[] {
  const shared = new Set(other.lines);
  return own.lines.filter((line) => !shared.has(line)).sort((a, b) => Number(isHeading(a)) - Number(isHeading(b)));
}

function fromFirstDifference(old: string, next: string): string {
  let at = 0;
  while (at < next.length && old[at] === next[at]) at++;
  if (at < MOST_CHARS - LEAD_CHARS) return next;
  return `…${next.slice(at - LEAD_CHARS).replace(/^(?:\S{0,20} |[\udc00-\udfff])/, "")}`;
}

/** Null stands for a file that does not exist, and for a change with nothing to tell. */
function learnedBetween(before: string | null, after: string | null): Learned | null {
  const old = versionOf(before ?? "");
  const next = versionOf(after ?? "");
  const added = onlyIn(next, old);
  const removed = onlyIn(old, next);
  const say = (verb: Learned["verb"], text: string, lines = 1) =>
    text ? { verb, text: shorten(text, MOST_CHARS), moreLines: lines - 1 } : null;

  if (before === null && next.description) return say("Added", plainText(next.description));
  if (after === null) return say("Deleted", plainText(old.description || (removed[0] ?? "")));
  if (next.description && next.description !== old.description) return say("Changed", plainText(next.description));
  const gained = plainText(added[0] ?? "");
  const lost = plainText(removed[0] ?? "");
  if (!removed.length) return say("Added", gained, added.length);
  if (!added.length) return say("Removed", lost, removed.length);
  return say("Changed", fromFirstDifference(lost, gained), Math.max(added.length, removed.length));
}

/** Undefined when history lacks the text, or it is too long to read for one row. */
function textOf({ blobs }: History, state: RecordedState): string | null | undefined {
  if (state === null) return null;
  return isKnown(state) && blobs.sizeOf(state.version) <= MOST_BYTES
    ? (blobs.text(state.version) ?? undefined)
    : undefined;
}

async function read(history: History, { by, summary, files, checkout, undoes }: Change): Promise<Learned | null> {
  // A note and its entry are one thing learned. Several notes are not.
  const notes = files.filter(({ file }) => basename(file) !== INDEX_NAME);
  const [entry, ...others] = notes.length ? notes : files;
  const isNamed = by === "dashboard" ? !PLAIN_SAVE.test(summary) : checkout;
  if (!entry || others.length || undoes || isNamed) return null;
  const before = textOf(history, entry.before);
  const after = textOf(history, entry.after);
  if (before === undefined || after === undefined) return null;
  const mask = maskerFor([...(await findSecrets(before ?? "")), ...(await findSecrets(after ?? ""))]);
  return learnedBetween(before && mask(before), after && mask(after));
}

export const learnedIn = memoize((history: History) => memoize((change: Change) => read(history, change)));
