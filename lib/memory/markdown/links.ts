import type { Span } from "@/lib/memory/text/text";
import { maskCode, maskFences } from "./code-mask";

/** `start` and `end` enclose the whole link. */
export interface Link extends Span {
  /** `[[name]]`, `[label](file.md)`, or a bare `file.md`, which Claude can follow too. */
  kind: "wiki" | "file" | "mention";
  /** As written; `targetSpan` is where. */
  target: string;
  targetSpan: Span;
  label: string;
  line: number;
}

// Each repeat is bounded and excludes its opening bracket, which keeps the scan linear on hostile text.
const WIKI = /\[\[([^[\]|\n]{1,200})(?:\|([^[\]\n]{1,200}))?\]\](?!\()/dg;
const INLINE =
  /(?<!\\)\[((?:[^[\]\n\\]|\\.|\[[^[\]\n]{0,200}\]){0,600})\]\( ?(?:<([^<>\n]{1,500})> ?|((?:(?!(?<=\.md) ['(])[^()\n"]|\([^()\n]{0,100}\)){1,500}))(?:"[^"\n]{0,300}"| ?'[^'\n]{0,300}'| ?\([^()\n]{0,300}\))?\)/dg;
/** `[label]: target`, alone on its line. "[Important]: never on Friday" is a sentence. */
const DEFINITION =
  /^ {0,3}\[([^[\]^\n]{1,200})\]: +<?((?<=<)[^<>\n]{1,600}(?=>)|[^\s<]\S{0,600})>?(?: +"[^"\n]{0,300}")?[ \t]*$/dgm;
const NAME_CHAR = /[\p{L}\p{N}\p{M}_./~\\-]/u;

const unescapeLabel = (label: string) => (label.includes("\\") ? label.replace(/\\([[\]\\])/g, "$1") : label);

export const isDefinition = (line: string) => line.search(DEFINITION) === 0;

/** The definitions of links to Markdown files. The first group is the label, the second the target. */
export const findDefinitions = (masked: string) =>
  masked.includes("]: ") ? [...masked.matchAll(DEFINITION)].filter((match) => /.\.md/i.test(match[2] ?? "")) : [];

export function findLinks(text: string): Link[] {
  const masked = maskCode(text);
  const links: Link[] = [];
  const add = (kind: Link["kind"], match: RegExpExecArray, target?: [number, number], label?: [number, number]) => {
    if (!target) return;
    const written = text.slice(...target).trimEnd();
    links.push({
      kind,
      target: written,
      targetSpan: { start: target[0], end: target[0] + written.length },
      label: label ? unescapeLabel(text.slice(...label)) : written,
      start: match.index,
      end: match.index + match[0].length,
      line: 0,
    });
  };
  for (const match of masked.matchAll(WIKI)) add("wiki", match, match.indices?.[1], match.indices?.[2]);
  if (masked.includes("](")) {
    for (const match of masked.matchAll(INLINE)) {
      add("file", match, match.indices?.[2] ?? match.indices?.[3], match.indices?.[1]);
    }
  }
  for (const match of findDefinitions(masked)) add("file", match, match.indices?.[2], match.indices?.[1]);

  links.sort((a, b) => a.start - b.start);
  const all = links.concat(findMentions(text, links)).sort((a, b) => a.start - b.start);
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const link of all) {
    for (; lineEnd !== -1 && lineEnd < link.start; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    link.line = line;
  }
  return all;
}

function findMentions(text: string, links: Link[]): Link[] {
  const mentions: Link[] = [];
  let next = 0;
  for (const { index } of maskFences(text).matchAll(/\.md(?![\w/-]|\.\w)/gi)) {
    while ((links[next]?.end ?? Number.POSITIVE_INFINITY) <= index) next++;
    if ((links[next]?.start ?? Number.POSITIVE_INFINITY) <= index) continue;
    let start = index;
    while (start > 0 && index - start < 300 && NAME_CHAR.test(text.charAt(start - 1))) start--;
    // CJK text has no space before a file name.
    start += /^[\u2e80-\ud7ff]+(?=[a-z][\w.-]*$)/i.exec(text.slice(start, index))?.[0].length ?? 0;
    if (start === index) continue;
    const span = { start, end: index + 3 };
    const target = text.slice(start, span.end);
    mentions.push({ kind: "mention", target, targetSpan: span, label: target, line: 0, ...span });
  }
  return mentions;
}

/** A path as it must be written between a link's parentheses. */
export const encodeLinkTarget = (path: string) =>
  path.replace(/[ %#()<>?"]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);

/** Words as they must be written between a link's brackets. A plain pair of brackets, as in `arr[0]`, needs no escape. */
export function encodeLinkLabel(words: string): string {
  const unpaired = words.replace(/(?<![[\\])\[[^[\]\\`]{0,200}\](?!\()/g, "_");
  return /[[\]]|\\(?:\\|$)/.test(unpaired) ? words.replace(/[[\]\\]/g, "\\$&") : words;
}

/** Where the label of a `[label](target)` link stands. */
export const labelSpanOf = (text: string, { start, targetSpan }: Link): Span => ({
  start: start + 1,
  end: text.lastIndexOf("]", targetSpan.start - 1),
});
