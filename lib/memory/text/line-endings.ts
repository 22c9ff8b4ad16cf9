import { diffArrays } from "diff";
import { toLf } from "./text";

/** Gives `edited` the line endings of `original`. In a mixed file, each unchanged line keeps its own. */
export function restoreLineEndings(original: string, edited: string): string {
  const text = toLf(edited);
  if (!original.includes("\r")) return text;
  const endings = original.match(/\r\n|\r|\n/g) ?? [];
  const count = (ending: string) => endings.filter((other) => other === ending).length;
  const usual = ["\r\n", "\n", "\r"].reduce((best, ending) => (count(ending) > count(best) ? ending : best));
  if (count(usual) === endings.length) return text.replaceAll("\n", usual);

  const lines = text.split("\n");
  const kept: (string | undefined)[] = [];
  let removed: string[] = [];
  let at = 0;
  for (const part of diffArrays(toLf(original).split("\n"), lines, { timeout: 2000 }) ?? []) {
    const own = part.added ? removed : endings.slice(at, at + part.count);
    if (!part.added) at += part.count;
    // An edited line shows as removed, then added: it inherits the ending it had.
    removed = part.removed ? own : [];
    if (!part.removed) for (let i = 0; i < part.count; i++) kept.push(own[i]);
  }
  return lines.map((line, i) => (i < lines.length - 1 ? line + (kept[i] ?? usual) : line)).join("");
}
