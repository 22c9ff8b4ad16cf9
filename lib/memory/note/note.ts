import type { NoteFields } from "@/lib/memory/model";
import { DAY_MS, parseDate } from "@/lib/memory/text/dates";
import { shorten } from "@/lib/memory/text/words";
import { type Frontmatter, fieldValue, findFields, isUnclosed, readFrontmatter, shapeOf } from "./frontmatter";
import { readUsualFrontmatter, type WrittenFields } from "./usual-frontmatter";
import { parseYaml } from "./yaml";

/** A note's fields as its author meant them. `clientFields` tells what Claude makes of the same text. */
export function readNoteFields(text: string, mtimeMs: number, now: number): NoteFields {
  const { name, description, type, shape, modified: written } = readUsualFrontmatter(text) ?? readAnyFrontmatter(text);
  const modified = written ? parseDate(written) : null;

  const warnings: string[] = [];
  if (written && modified === null) {
    warnings.push(
      `"modified: ${shorten(written, 40)}" is not a date that reads one way only (write 2031-04-05), so the file's time is used.`,
    );
  }
  if (modified !== null && modified > now + DAY_MS) warnings.push(`"modified: ${written}" is in the future.`);
  if (shape === "none" && isUnclosed(text)) {
    warnings.push("The frontmatter has no closing ---, so it is read as part of the text.");
  }
  const modifiedMs = modified ?? Math.floor(mtimeMs);
  const modifiedFrom = modified === null ? "mtime" : "frontmatter";
  return {
    name,
    description,
    type,
    modifiedMs,
    modifiedFrom,
    writtenMs: modifiedMs,
    writtenFrom: modifiedFrom,
    shape,
    warnings,
  };
}

function readAnyFrontmatter(text: string): WrittenFields {
  const frontmatter = readFrontmatter(text);
  const read = (key: string) => resolveYamlSyntax(text, frontmatter, key) ?? fieldValue(frontmatter, key);
  return {
    name: read("name"),
    description: read("description"),
    type: read("type")?.toLowerCase() ?? null,
    modified: read("modified"),
    shape: shapeOf(frontmatter),
  };
}

/** Anchors, aliases and tags are beyond the line reader. */
function resolveYamlSyntax(text: string, frontmatter: Frontmatter | null, key: string): string | null {
  const [field] = findFields(frontmatter, key);
  if (!frontmatter || field?.style !== "plain" || !/^(?:[&*]\w|!!)/.test(field.value)) return null;
  const data = parseYaml(text.slice(frontmatter.block.start, frontmatter.block.end));
  const value = ((field.parent ? data?.metadata : data) as Record<string, unknown> | null | undefined)?.[field.key];
  return typeof value === "string" ? value : null;
}
