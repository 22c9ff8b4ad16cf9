import type { Span } from "@/lib/memory/text/text";
import { foldLines, readBlock, readQuoted, type ScalarStyle } from "./scalar";

// A line reader, because real frontmatter is often not valid YAML and a save needs each value's position.
// All text here has LF line endings.

/** `start` and `end` enclose the value, quotes included. */
export interface Field extends Span {
  key: string;
  /** "metadata" for a key inside that block, else null. */
  parent: "metadata" | null;
  value: string;
  style: ScalarStyle;
  indent: string;
  /** Inside `metadata: { … }`. */
  inline: boolean;
}

export interface Frontmatter {
  fields: Field[];
  /** The text between the fences. */
  block: Span;
  bodyStart: number;
  /** The `metadata` key, with `end` after its last child. */
  metadata: (Span & { inline: boolean }) | null;
}

const OPENING = /^\s*?^---(?:ya?ml)?[ \t]*\n/my;
// Text pasted from a web page has no-break spaces where spaces were.
const KEY = /^([ \t\xa0]*)(?:"([^"]+)"|'([^']+)'|([\p{L}\p{N}_$][\p{L}\p{N}_$. -]{0,80}?))[ \t]*:(?:[ \t\xa0]+|$)/u;
/** In these, ` #` is far more often "PR #77" than a comment. */
const PROSE_KEY = /^(?:name|description|title)$/i;

function fencesOf(text: string): Pick<Frontmatter, "block" | "bodyStart"> | null {
  OPENING.lastIndex = 0;
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return null;
  const closing = /^---[ \t]*(?:\n|$)/gm;
  closing.lastIndex = start;
  const fence = closing.exec(text);
  return fence && { block: { start, end: fence.index }, bodyStart: fence.index + fence[0].length };
}

/** Where the body begins. A block that opens with a key is frontmatter, so its fields need not be read. */
export function bodyStartOf(text: string): number {
  const fences = fencesOf(text);
  if (!fences) return 0;
  const { start } = fences.block;
  if (KEY.test(text.slice(start, text.indexOf("\n", start)))) return fences.bodyStart;
  return readFrontmatter(text)?.bodyStart ?? 0;
}

export function readFrontmatter(text: string): Frontmatter | null {
  const fences = fencesOf(text);
  if (!fences) return null;
  const { block, bodyStart } = fences;
  const result: Frontmatter = { fields: [], block, bodyStart, metadata: null };

  for (const item of readItems(text, block)) {
    const raw = text.slice(item.start, item.end);
    if (item.key.toLowerCase() !== "metadata" || !/^(?:\s*$|[ \t]*[\n#]|\{.*\}$)/.test(raw)) {
      result.fields.push(toField(raw, item, null));
      continue;
    }
    const inline = raw.startsWith("{");
    result.metadata = { start: item.start, end: item.end, inline };
    for (const child of inline ? readInlineItems(raw, item.start) : readItems(text, item)) {
      result.fields.push(toField(text.slice(child.start, child.end), child, "metadata"));
    }
  }
  // Prose between two horizontal rules is not frontmatter.
  const isProse = !result.fields.length && !result.metadata && text.slice(block.start, block.end).trim();
  return isProse ? null : result;
}

type Item = Span & Pick<Field, "key" | "indent" | "inline">;

/** The keys at the span's outermost indentation, each with the lines that continue it. */
function readItems(text: string, span: Span): Item[] {
  const items: Item[] = [];
  let at = span.start;
  for (const line of text.slice(span.start, span.end).split("\n")) {
    const last = items.at(-1);
    const match = KEY.exec(line);
    const end = at + line.trimEnd().length;
    const indent = match?.[1] ?? "";
    if (match && (!last || indent.length <= last.indent.length)) {
      const start = at + match[0].length;
      const key = match[2] ?? match[3] ?? match[4] ?? "";
      items.push({ key, indent, start, end: Math.max(start, end), inline: false });
    } else if (last && line.trim()) {
      const inBlock = /[|>]/.test(text.charAt(last.start)) && line.search(/\S/) > last.indent.length;
      if (inBlock || !line.trimStart().startsWith("#")) last.end = end;
    }
    at += line.length + 1;
  }
  return items;
}

function readInlineItems(raw: string, offset: number): Item[] {
  const pairs = raw.slice(0, 4000).matchAll(/[{,] *"?(\w+)"?: *("(?:[^"\\]|\\.)*"|'[^']*'|\[[^\]]*\]|[^,}]*)/g);
  return [...pairs].map(({ 0: whole, 1: key = "", 2: value = "", index }) => {
    const start = offset + index + whole.length - value.length;
    return { key, indent: "", start, end: start + value.trimEnd().length, inline: true };
  });
}

function toField(raw: string, { key, indent, inline, start, end }: Item, parent: Field["parent"]): Field {
  // Spelled out, since spreading the item costs more than all the rest of reading a note.
  const field = (value: string, style: ScalarStyle, end: number) => ({
    key,
    indent,
    inline,
    start,
    end,
    parent,
    value,
    style,
  });
  const content = raw.trimStart();
  const quoted = readQuoted(content);
  if (quoted) return field(quoted.value, quoted.style, end - content.length + quoted.length);
  const block = readBlock(raw);
  if (block !== null) return field(block, "block", end);
  const comment = !raw.includes("#") || PROSE_KEY.test(key) || raw.includes("\n") ? -1 : raw.search(/(?:^|\s)#/);
  const plain = comment === -1 ? raw : raw.slice(0, comment).trimEnd();
  return field(foldLines(plain).trim(), "plain", start + plain.length);
}

/** Every place a key stands, in any letter case. `name` and `description` belong at the top, the rest in `metadata`. */
export function findFields(frontmatter: Frontmatter | null, key: string): Field[] {
  const found =
    frontmatter?.fields.filter(
      (field) => field.key.length === key.length && field.key.toLowerCase() === key.toLowerCase(),
    ) ?? [];
  if (found.length < 2) return found;
  const home = PROSE_KEY.test(key) ? null : "metadata";
  return found.sort((a, b) => Number(b.parent === home) - Number(a.parent === home));
}

export function fieldValue(frontmatter: Frontmatter | null, key: string): string | null {
  const isSet = ({ value, style }: Field) => value && !(style === "plain" && /^(?:null|~)$/.test(value));
  return findFields(frontmatter, key).find(isSet)?.value ?? null;
}

export function shapeOf(frontmatter: Frontmatter | null): "nested" | "flat" | "none" {
  if (!frontmatter) return "none";
  const stampedFlat = findFields(frontmatter, "originSessionId").some((field) => !field.parent);
  return frontmatter.metadata && !stampedFlat ? "nested" : "flat";
}

/** Frontmatter that opens and never closes, and so is read as text. */
export const isUnclosed = (text: string) => /^\s*---[ \t]*\n\w+:/.test(text) && !readFrontmatter(text);

export const bodyOf = (text: string) => text.slice(bodyStartOf(text));
