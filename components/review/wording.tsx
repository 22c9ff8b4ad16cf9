import { diffArrays } from "diff";
import { fold } from "@/lib/memory/text/fold";

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
/** A long group's first few show where a text differs as well as all of them would. */
const MOST_COMPARED = 8;

const wordsOf = (text: string) =>
  [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike).map(({ segment }) => fold(segment));

/** The positions of the words that one of the others lacks, or has in another order. */
function differingWords(text: string, others: string[]): Set<number> {
  const words = wordsOf(text);
  const differing = new Set<number>();
  for (const other of [...new Set(others)].slice(0, MOST_COMPARED)) {
    let at = 0;
    for (const { added, removed, count } of diffArrays(words, wordsOf(other))) {
      if (added) continue;
      for (const end = at + count; at < end; at++) if (removed) differing.add(at);
    }
  }
  return differing;
}

/** A text with the words marked in which it differs. Order counts: "tabs, not spaces" is not "spaces, not tabs". */
export function Wording({ text, others }: { text: string; others: string[] }) {
  const differing = differingWords(text, others);
  let position = 0;
  const runs: { text: string; differs: boolean }[] = [];
  let between = "";
  for (const { segment, isWordLike } of segmenter.segment(text)) {
    if (!isWordLike) {
      between += segment;
      continue;
    }
    const differs = differing.has(position++);
    const last = runs.at(-1);
    if (last?.differs === differs && !between.includes("\n")) last.text += between + segment;
    else runs.push({ text: between, differs: false }, { text: segment, differs });
    between = "";
  }
  return (
    <p dir="auto" className="whitespace-pre-wrap leading-relaxed wrap-anywhere">
      {runs.map((run, at) =>
        run.differs ? (
          <mark key={at} className="font-normal">
            {run.text}
          </mark>
        ) : (
          run.text
        ),
      )}
      {between}
    </p>
  );
}
