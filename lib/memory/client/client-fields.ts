import { isPlainSafe } from "@/lib/memory/note/scalar";
import { readUsualFrontmatter } from "@/lib/memory/note/usual-frontmatter";
import { parseYaml } from "@/lib/memory/note/yaml";

export interface ClientFields {
  name: string | null;
  description: string | null;
  type: string | null;
}

type Data = Record<string, unknown>;

/** The client scans no more than this of a note for its frontmatter. */
const HEAD = { lines: 30, bytes: 65_536 };
const PAIR = /^( *)([\w-]+):(?: +(.*))?$/;
const YAML_NUMBER = /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?|0x[\da-f]+|0o[0-7]+)$/i;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** To the client, frontmatter ends at the next `---` wherever that stands, even inside a value. */
export function clientFrontmatter(text: string): { block: string; bodyStart: number } | null {
  const start = /^\ufeff?---\s*\n/.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf("---", start);
  if (end === -1) return null;
  return { block: text.slice(start, end), bodyStart: text.length - text.slice(end + 3).trimStart().length };
}

/** Frontmatter as the client parses it: as YAML, else once more with risky values quoted, else not at all. */
export function clientData(text: string): Data {
  const lines = clientFrontmatter(text)?.block.trimEnd().split(/\r?\n/) ?? [];
  return parseSimple(lines) ?? parseStrict(lines) ?? parseStrict(lines.map(mended)) ?? {};
}

/** A note's fields as the Claude Code client reads them, which is not always what the author meant. */
export function clientFields(text: string): ClientFields {
  const usual = readUsualFrontmatter(text);
  if (usual) return { name: usual.name, description: usual.description, type: usual.type };
  const data = clientData(headOf(text));
  const read = (value: unknown) => (typeof value === "string" && value.trim()) || null;
  return {
    name: read(data.name),
    description: read(data.description),
    type: read((data.metadata as Data | null | undefined)?.type) ?? read(data.type),
  };
}

function headOf(text: string): string {
  let end = -1;
  for (let line = 0; line < HEAD.lines && end < text.length; line++) {
    const next = text.indexOf("\n", end + 1);
    end = next === -1 ? text.length : next;
  }
  const head = text.slice(0, Math.min(end, HEAD.bytes));
  if (head.length * 3 <= HEAD.bytes) return head;
  return head.slice(0, new TextEncoder().encodeInto(head, new Uint8Array(HEAD.bytes)).read);
}

/** Plain text under plain keys needs no YAML parser. Null for any other. */
function parseSimple(lines: string[]): Data | null {
  const data: Data = Object.create(null);
  let parent: Data | null = null;
  for (const line of lines) {
    const [, indent, key, value] = PAIR.exec(line) ?? [];
    if (!key) return null;
    if (!value && !indent) {
      parent = Object.create(null);
      data[key] = parent;
      continue;
    }
    if (!value || !(isPlainSafe(value) || TIMESTAMP.test(value) || /^[\da-f]{8}-[\da-f-]{27}$/.test(value)))
      return null;
    if (!indent) parent = null;
    else if (indent !== "  " || !parent) return null;
    (parent ?? data)[key] = value;
  }
  return data;
}

/** The client reads YAML 1.2 and our parser YAML 1.1, so the lines on which they differ are rewritten first. */
function parseStrict(lines: string[]): Data | null {
  if (lines.some(isRefused)) return null;
  const pairs = lines.map((line) => PAIR.exec(line));
  const lastLineOf = new Map(pairs.map((pair, i) => [pair && pair[1] + (pair[2] ?? ""), i]));
  const rewritten = pairs.map((pair, i) => {
    const [, indent, key, value = ""] = pair ?? [];
    if (!key || indent) return lines[i];
    const untagged = value.replace(/^![\w-]+(?: +|$)/, "");
    const isText = /^(?:[\d<][\w:.+<-]*[\w<]|,[^#:]*)$/.test(untagged) && !YAML_NUMBER.test(untagged);
    const scalar = YAML_NUMBER.test(untagged) ? "0" : isText ? JSON.stringify(untagged) : untagged;
    return `${lastLineOf.get(key) === i ? key : `${key} ${i}`}: ${scalar}`;
  });
  return parseYaml(rewritten.join("\n"));
}

/** What our parser lets through: a tab as indentation, a stray line, a second key after a closed value. */
function isRefused(line: string): boolean {
  if (/^(?:\t|[^\s#.:{}-][^:]*$)/.test(line)) return true;
  return /^ *[\w-]+: +["'[{]/.test(line) && Object.keys(parseYaml(line) ?? {}).length > 1;
}

/** The client's second try: a top-level value with YAML's special characters is quoted, and tabs become spaces. */
function mended(line: string): string {
  const [, key, value] = /^([a-zA-Z_-]+):\s+(\S.*)$/.exec(line) ?? [];
  if (!value) return line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length));
  const isQuoted = /^(["']).*\1$/.test(value);
  const isList = value.startsWith("[") && Array.isArray(parseStrict([`list: ${value}`])?.list);
  return isQuoted || isList || !/[{}[\]*&#!|>%@`]|: /.test(value) ? line : `${key}: ${JSON.stringify(value)}`;
}
