import { applyPatch, type StructuredPatchHunk } from "diff";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { asList, asObject, asText, type Json } from "./message";

/** The client's patches show each leading tab as two spaces. */
const asShown = (line: string) => line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length));

/** Stamping rewrites the frontmatter and the white space after it. */
const unstamped = (text: string) => (bodyOf(text) === text ? text : bodyOf(text).trimStart());

/** The replacements of an Edit's or a MultiEdit's input. */
export const replacementsOf = (input: Json) =>
  (Array.isArray(input.edits) ? input.edits.map(asObject) : [input]).map((edit) => ({
    from: asText(edit.old_string) ?? "",
    to: asText(edit.new_string) ?? "",
    all: edit.replace_all === true,
  }));

function readHunk(value: unknown): StructuredPatchHunk | null {
  const { oldStart, oldLines, newStart, newLines, lines } = asObject(value);
  const isSound =
    [oldStart, oldLines, newStart, newLines].every((number) => Number.isInteger(number) && Number(number) >= 0) &&
    Array.isArray(lines) &&
    lines.every((line) => typeof line === "string" && /^[ +\\-]/.test(line));
  return isSound ? (value as StructuredPatchHunk) : null;
}

/** The text after an edit, with the client's stamp; null unless the transcript leaves only one possibility. */
export function applyEdit(original: string, patch: unknown, input: Json): string | null {
  const hunks = asList(patch).map(readHunk);
  if (!hunks.length || !hunks.every((hunk) => hunk !== null)) return null;
  if (hunks.some(({ oldStart }) => oldStart > original.length + 1)) return null;

  const asked = replacementsOf(input).reduce(
    (text, { from, to, all }) => (all && from ? text.replaceAll(from, () => to) : text.replace(from, () => to)),
    original,
  );
  const hasTabs = /^\t/m.test(original) || /^\t/m.test(asked);
  const withTabs = new Map(hasTabs ? asked.split("\n").map((line) => [`+${asShown(line)}`, `+${line}`]) : []);
  const restored = hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map((line) => withTabs.get(line) ?? line) }));
  try {
    const edited = applyPatch(
      original,
      { oldFileName: "", newFileName: "", oldHeader: "", newHeader: "", hunks: restored },
      {
        autoConvertLineEndings: false,
        compareLine: (_number, line, _operation, shown) => line === shown || asShown(line ?? "\n") === shown,
      },
    );
    return edited === false || (hasTabs && unstamped(edited) !== unstamped(asked)) ? null : edited;
  } catch {
    return null;
  }
}
