const LINES_TRIED = 2000;
/** A list item, heading, quote, table row, fence, comment or bold label; or encoded data, which may be part of a key. */
const OPENS_BLOCK = /^(?:[-*+] |\d+[.)] |[#>|<]|```|[\w+/=]{30}|\*\*[^*]+(?:[:：]\*\*|\*\*[:：]))/;
/** Nothing, a heading, table row or fence, or the end of a sentence. */
const IS_COMPLETE = /^(?:$|[#|]|```)|[.!?>。！？][*_`")”]{0,3}$/;

/** A text's lines, with those of a wrapped sentence joined, so that no fix saves half a rule. */
export function passagesOf(text: string): string[] {
  const passages: string[] = [];
  let previous = "";
  for (const line of text.split("\n", LINES_TRIED).map((untrimmed) => untrimmed.trim())) {
    if (line) passages.push(IS_COMPLETE.test(previous) || OPENS_BLOCK.test(line) ? line : `${passages.pop()} ${line}`);
    previous = line;
  }
  return passages;
}
