import { useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { ToneIcon } from "@/components/ui/states";
import type { Choice, Overlap } from "@/lib/memory/note/three-way";
import { plural } from "@/lib/memory/text/words";
import type { Reconciled } from "./reconcile";

const PART_NAMES = { text: "Text", title: "Entry title", hook: "Entry hook" };
const SIDES = [
  ["base", "Base: when you opened it"],
  ["theirs", "Theirs: on disk now"],
  ["mine", "Mine: your draft"],
] as const;

/** Two values for one frontmatter key would not be valid YAML. */
function choicesFor({ theirs, mine }: Overlap): Choice[] {
  const keysOf = (lines: string[]) => lines.flatMap((line) => /^ *[a-z]\w*:(?= |$)/.exec(line)?.[0] ?? []);
  const sharesKey = keysOf(theirs).some((key) => keysOf(mine).includes(key));
  return sharesKey ? ["theirs", "mine"] : ["theirs", "mine", "both"];
}

interface Props {
  overlaps: Reconciled["overlaps"];
  onResolve(choices: Choice[]): void;
}

export function Conflict({ overlaps, onResolve }: Props) {
  const id = useId();
  const [picked, setPicked] = useState<Record<number, Choice>>({});
  const choices = overlaps.flatMap((_, at) => picked[at] ?? []);
  return (
    <section aria-label="Conflict" className="panel @container border-warn/40">
      <div className="flex gap-2 bg-warn-soft px-3 py-2">
        <ToneIcon tone="warning" className="mt-0.5" />
        <p>
          <strong className="font-semibold">The file changed on disk where you also changed it.</strong> Nothing was
          overwritten. Choose what to keep in {plural(overlaps.length, "place")}; the rest merges by itself.
        </p>
      </div>
      {overlaps.map((overlap, at) => (
        <fieldset key={at} className="flex min-w-0 flex-col gap-2 border-t p-3">
          <legend className="sr-only">{`Conflict ${at + 1}: ${PART_NAMES[overlap.part]}`}</legend>
          {overlap.part !== "text" && <p className="font-medium">{PART_NAMES[overlap.part]}</p>}
          <div className="grid @xl:grid-cols-3 gap-2">
            {SIDES.map(([side, label]) => (
              <figure key={side} className="flex min-w-0 flex-col gap-1">
                <figcaption className="text-muted text-xs">{label}</figcaption>
                <pre className="flex-1 whitespace-pre-wrap rounded-md border bg-surface p-2 font-mono text-xs wrap-anywhere">
                  {overlap[side].join("\n") || <span className="font-sans text-muted">(nothing)</span>}
                </pre>
              </figure>
            ))}
          </div>
          <div className="flex flex-wrap gap-x-4">
            {choicesFor(overlap).map((choice) => (
              <label key={choice} className="inline-flex min-h-6 items-center gap-1.5">
                <input
                  type="radio"
                  name={`${id}-${at}`}
                  checked={picked[at] === choice}
                  onChange={() => setPicked({ ...picked, [at]: choice })}
                />
                Keep {choice}
              </label>
            ))}
          </div>
        </fieldset>
      ))}
      <div className="flex justify-end border-t bg-surface px-3 py-2">
        <Button variant="primary" disabled={choices.length < overlaps.length} onClick={() => onResolve(choices)}>
          Resolve
        </Button>
      </div>
    </section>
  );
}
