import { replaceSpans } from "@/lib/memory/text";
import { maskCode } from "./code-mask";

const DEFINITION = /^ {0,3}\[([^[\]^\n]{1,200})\]: +(\S{1,500}\.md\S{0,100})(?: +"[^"\n]{0,300}")?[ \t]*(?:\n|$)/gim;
const USE = /(?<![[\]\\])\[([^[\]\n]{1,300})\](?:\[([^[\]\n]{0,200})\])?(?![([\]])/dg;

/** Nothing but `[label]: target` lines. "[Important]: never on Friday" is a sentence. */
export const isDefinition = (text: string) =>
  text.split("\n").every((line) => /^ {0,3}\[[^[\]^\n]{1,200}\]: +\S{1,600}(?: +"[^"\n]{0,300}")?[ \t]*$/.test(line));

/**
 * Writes `[title][1]` … `[1]: note.md` as `[title](note.md)`, so that the line holds all it needs when it moves or goes.
 * `isWanted` is asked of each definition, by where it starts. One that nothing uses stays.
 */
export function inlineReferences(text: string, isWanted = (_start: number) => true): string {
  if (!text.includes("]: ")) return text;
  const masked = maskCode(text);
  const definitions = [...masked.matchAll(DEFINITION)].filter(({ index }) =>
    isWanted(index + masked.slice(index).indexOf("[")),
  );
  const byLabel = new Map(definitions.toReversed().map((match) => [match[1]?.toLowerCase(), match]));
  const used = new Set<RegExpExecArray>();
  const uses = [...masked.replace(DEFINITION, (line) => " ".repeat(line.length)).matchAll(USE)].flatMap((use) => {
    const definition = byLabel.get((use[2] || use[1])?.toLowerCase());
    if (!definition) return [];
    used.add(definition);
    return { start: (use.indices?.[1]?.[1] ?? 0) + 1, end: use.index + use[0].length, text: `(${definition[2]})` };
  });
  const dropped = [...used].map(({ index, 0: line }) => ({ start: index, end: index + line.length, text: "" }));
  const result = replaceSpans(text, [...uses, ...dropped]);
  return text.endsWith("\n\n") ? result : result.replace(/\n\n$/, "\n");
}
