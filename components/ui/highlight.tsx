import { Fragment } from "react";
import { matchSpans } from "@/lib/memory/text/fold";

/** A short text with the search terms marked. */
export function Highlight({ text, terms }: { text: string; terms: string[] }) {
  const spans = matchSpans(text, terms);
  return (
    <>
      {spans.map(({ start, end }, i) => (
        <Fragment key={start}>
          {text.slice(spans[i - 1]?.end ?? 0, start)}
          <mark>{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(spans.at(-1)?.end ?? 0)}
    </>
  );
}
