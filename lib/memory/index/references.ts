import { maskCode } from "@/lib/memory/markdown/code-mask";
import { findDefinitions } from "@/lib/memory/markdown/links";
import { replaceSpans, type Span } from "@/lib/memory/text/text";
import { commentedSpans } from "./entries";

/** `[title][label]` or `[label]`. */
export const REFERENCE = /(?<![[\]\\])\[([^[\]\n]{1,300})\](?:\[([^[\]\n]{0,200})\])?(?![([\]])/dg;

export const labelOf = (reference: RegExpMatchArray) => (reference[2] || reference[1] || "").toLowerCase();

const blanked = (text: string, spans: Span[]) =>
  replaceSpans(
    text,
    spans.map((span) => ({ ...span, text: text.slice(span.start, span.end).replace(/[^\n]/g, "\0") })),
  );

/**
 * Writes `[title][1]` … `[1]: note.md` as `[title](note.md)`, so that the line holds all it needs when it moves or goes.
 * A definition that `isWanted` turns down, or that nothing uses, stays.
 */
export function inlineReferences(text: string, isWanted = (_target: string) => true): string {
  if (!text.includes("]: ")) return text;
  const masked = maskCode(blanked(text, commentedSpans(text)));
  const definitions = findDefinitions(masked).map(({ index, 0: line, 1: label = "", 2: target = "" }) => ({
    start: index,
    end: Math.min(index + line.length + 1, text.length),
    label: label.toLowerCase(),
    target,
  }));
  const byLabel = new Map(definitions.toReversed().map((definition) => [definition.label, definition]));
  const used = new Set<Span>();
  const uses = [...blanked(masked, definitions).matchAll(REFERENCE)].flatMap((use) => {
    const definition = byLabel.get(labelOf(use));
    if (!definition || !isWanted(definition.target)) return [];
    used.add(definition);
    return {
      start: (use.indices?.[1]?.[1] ?? 0) + 1,
      end: use.index + use[0].length,
      text: `(${definition.target.replaceAll(" ", "%20")})`,
    };
  });
  const dropped = [...used].map(({ start, end }) => ({ start, end, text: "" }));
  const result = replaceSpans(text, [...uses, ...dropped]);
  return text.endsWith("\n\n") ? result : result.replace(/\n\n$/, "\n");
}
