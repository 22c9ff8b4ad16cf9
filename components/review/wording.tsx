import { fold } from "@/lib/memory/fold";

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** A text with the words marked that `other` lacks. Order does not count, since a rewording moves words about. */
export function Wording({ text, other }: { text: string; other: string }) {
  const known = new Set(Array.from(segmenter.segment(other), ({ segment }) => fold(segment)));
  const runs: { text: string; differs: boolean }[] = [];
  let between = "";
  for (const { segment, isWordLike } of segmenter.segment(text)) {
    if (!isWordLike) {
      between += segment;
      continue;
    }
    const [differs, last] = [!known.has(fold(segment)), runs.at(-1)];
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
