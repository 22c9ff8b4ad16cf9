import type { Span } from "@/lib/memory/text/text";
import { blocksOf } from "./blocks";
import { commentsIn } from "./html-blocks";

/** What the client removes from text with LF line endings: comments that open a top-level block. */
export function blockComments(text: string): Span[] {
  if (!/^ {0,3}<!--/m.test(text)) return [];
  return blocksOf(text).flatMap(({ kind, start, end }) => {
    const block = text.slice(start, end);
    const comments = kind === "html" && block.trimStart().startsWith("<!--") ? commentsIn(block) : [];
    const hasOtherText = comments.some((comment, i) => block.slice(comment.end, comments[i + 1]?.start).trim());
    if (hasOtherText || !comments.length) return comments.map((c) => ({ start: start + c.start, end: start + c.end }));
    let afterBreaks = end;
    while (text[afterBreaks] === "\n") afterBreaks++;
    return [{ start, end: afterBreaks }];
  });
}
