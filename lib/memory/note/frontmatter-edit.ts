import { replaceSpans } from "@/lib/memory/text/text";
import { type Field, type Frontmatter, findFields, readFrontmatter, shapeOf } from "./frontmatter";
import { isPlainSafe, readQuoted, writeScalar } from "./scalar";

const TOP_LEVEL = ["name", "description"];

/** Sets one key by replacing the span of its value. A file with no frontmatter is given some. */
export function setField(text: string, key: string, value: string): string {
  const frontmatter = readFrontmatter(text);
  if (!frontmatter) return value ? setField(`---\n---\n\n${text}`, key, value) : text;
  const found = findFields(frontmatter, key);
  if (!found.length) return value ? insertField(text, frontmatter, key, value) : text;
  // A type kept in two places must not end up with two values.
  const targets = TOP_LEVEL.includes(key) ? found.slice(0, 1) : found;
  const edits = targets
    .filter((field) => field.value !== value)
    .flatMap((field) => [rewriteValue(text, field, value), ...spellOutAliases(text, frontmatter, field, targets)]);
  return replaceSpans(text, edits);
}

/** A YAML anchor goes with the value that it names, so each field that refers to it gets that value itself. */
function spellOutAliases(text: string, { fields }: Frontmatter, anchored: Field, replaced: Field[]) {
  const [, anchor, value = ""] = (anchored.style === "plain" && /^&(\S+) +(.*)$/.exec(anchored.value)) || [];
  return fields
    .filter((field) => anchor && field.style === "plain" && field.value === `*${anchor}` && !replaced.includes(field))
    .map((field) => rewriteValue(text, field, readQuoted(value)?.value ?? value));
}

/** The edit that writes `value` in place of a field's own, quoted as YAML needs. */
export function rewriteValue(text: string, field: Field, value: string) {
  const comment = /\s#\s/.test(value) ? "" : commentIn(text.slice(field.start, field.end));
  const needsQuotes = comment || (field.inline && /[,[\]{}]/.test(value));
  const written = writeScalar(value, needsQuotes ? "double" : field.style) + comment;
  const before = text[field.start - 1] === ":" ? " " : "";
  const after = text[field.end] === "#" ? " " : "";
  return { start: field.start, end: field.end, text: before + written + after };
}

/** A name or description is read with its ` # remark`, which YAML takes for a comment: it outlives the value. */
function commentIn(raw: string): string {
  const at = raw.includes("\n") ? -1 : raw.search(/(?<=\S)[ \t]+#[ \t]/);
  return at > 0 && isPlainSafe(raw.slice(0, at)) ? raw.slice(at) : "";
}

function insertField(text: string, frontmatter: Frontmatter, key: string, value: string): string {
  const { metadata, fields, block } = frontmatter;
  const insert = (at: number, added: string) => text.slice(0, at) + added + text.slice(at);
  const pair = `${key}: ${writeScalar(value, "plain")}`;
  const children = fields.filter((field) => field.parent);
  const isList = metadata && /^\s*- /.test(text.slice(metadata.start, metadata.end));

  if (metadata && !isList && !TOP_LEVEL.includes(key) && shapeOf(frontmatter) === "nested") {
    if (!metadata.inline) return insert(text.indexOf("\n", metadata.end), `\n${children[0]?.indent ?? "  "}${pair}`);
    const inlinePair = `${key}: ${writeScalar(value, "double")}`;
    return insert(metadata.start + 1, children.length ? `${inlinePair}, ` : inlinePair);
  }
  const line = `${fields.find((field) => !field.parent)?.indent ?? ""}${pair}\n`;
  if (!TOP_LEVEL.includes(key)) return insert(block.end, line);
  const name = findFields(frontmatter, "name").find((field) => !field.parent);
  return insert(name ? text.indexOf("\n", name.end) + 1 : block.start, line);
}

/** Sets `modified` where this file's shape keeps it. A file with no frontmatter is never stamped. */
export const stampModified = (text: string, now: number) =>
  readFrontmatter(text) ? setField(text, "modified", new Date(now).toISOString()) : text;
