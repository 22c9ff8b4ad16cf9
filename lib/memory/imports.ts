import { maskCode } from "./code-mask";
import { lineAt } from "./text";

/** The `@path` imports of an instruction file, in order. */
export function findImports(text: string): { target: string; line: number }[] {
  if (!text.includes("@")) return [];
  const prose = maskCode(text).replace(/<!--[\s\S]*?(?:-->|$)/g, (comment) => comment.replace(/[^\n]/g, " "));
  return [...prose.matchAll(/(?<=^|\s)@((?:[\w.~/-])(?:[^\s\\]|\\ )*)/g)].slice(0, 1000).map((match) => ({
    target: (match[1] ?? "").replace(/#.*/, "").replaceAll("\\ ", " "),
    line: lineAt(text, match.index),
  }));
}
