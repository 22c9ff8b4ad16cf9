import { type Node, parseTree } from "jsonc-parser";
import { UserError } from "@/lib/memory/errors";
import { replaceSpans } from "@/lib/memory/text/text";

// jsonc-parser's own `modify` reformats the neighbouring lines, so this uses only its offsets.

const KEY = "autoMemoryDirectory";
const spanOf = ({ offset, length }: Node) => ({ start: offset, end: offset + length });
const isOurs = (property: Node) => property.children?.[0]?.value === KEY;

function rootOf(file: string, text: string): Node {
  const refuse = (why: string) =>
    new UserError("unreadable", `${file} ${why}, so Claude Code ignores it. Repair it first; nothing was changed.`);
  try {
    JSON.parse(text);
  } catch {
    throw refuse("is not valid JSON (comments and trailing commas are not allowed)");
  }
  const root = parseTree(text);
  if (root?.type !== "object") throw refuse("is not a JSON object");
  return root;
}

/** A settings file's text with `autoMemoryDirectory` set, and every other character as it was. */
export function withMemoryDirectory(file: string, text: string | null, value: string): string {
  const property = `"${KEY}": ${JSON.stringify(value)}`;
  if (!text?.trim()) return `{\n  ${property}\n}\n`;
  const root = rootOf(file, text);
  // Of two keys with one name, the last counts.
  const current = root.children?.findLast(isOurs)?.children?.[1];
  if (current?.value === value) return text;
  if (current) return replaceSpans(text, [{ ...spanOf(current), text: JSON.stringify(value) }]);
  const start = root.children?.[0]?.offset ?? root.offset + 1;
  const separator = root.children?.length ? `,${text.slice(root.offset + 1, start)}` : "";
  return replaceSpans(text, [{ start, end: start, text: property + separator }]);
}

/** The reverse. Null when the file is just what `withMemoryDirectory` would create, and so can go. */
export function withoutMemoryDirectory(file: string, text: string): string | null {
  const properties = rootOf(file, text).children ?? [];
  const at = properties.findIndex(isOurs);
  const own = properties[at];
  const previous = properties[at - 1];
  const next = properties[at + 1];
  if (!own) return text;
  if (text === withMemoryDirectory(file, null, own.children?.[1]?.value)) return null;
  const start = previous && !next ? spanOf(previous).end : own.offset;
  return withoutMemoryDirectory(file, replaceSpans(text, [{ start, end: next?.offset ?? spanOf(own).end, text: "" }]));
}
