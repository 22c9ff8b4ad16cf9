import clsx from "clsx";
import type { IntentResult } from "@/components/data/perform";
import { Age } from "@/components/ui/format";
import { MaskedText } from "@/components/ui/masked-text";
import type { ClashChoice } from "@/lib/changes/merge/merge";

type ClashView = IntentResult<"reconnect">["clashes"][number];

const CHOICES: [ClashChoice, string][] = [
  ["both", "Keep both"],
  ["existing", "Keep the one already there"],
  ["incoming", "Keep the one arriving"],
];

/** Two different files of one name, side by side. */
export function Clash({
  clash,
  choice,
  onChoose,
}: {
  clash: ClashView;
  choice: ClashChoice;
  onChoose(choice: ClashChoice): void;
}) {
  const sides = [
    { title: "Already there", note: clash.existing, isKept: choice !== "incoming" },
    {
      title: clash.to === clash.path ? "Arriving" : `Arriving as ${clash.to}`,
      note: clash.incoming,
      isKept: choice !== "existing",
    },
  ];
  return (
    <fieldset className="flex min-w-0 flex-col gap-2 rounded-lg border px-3 pb-3">
      <legend className="px-1 font-medium wrap-anywhere">{clash.path} differs</legend>
      <div className="flex flex-wrap gap-x-4">
        {CHOICES.map(([value, label]) => (
          <label key={value} className="inline-flex min-h-6 items-center gap-2">
            <input type="radio" name={clash.path} checked={choice === value} onChange={() => onChoose(value)} />
            {label}
          </label>
        ))}
      </div>
      <div className="grid gap-3 sm:grid-cols-2">
        {sides.map(({ title, note, isKept }) => (
          <div key={title} className="flex min-w-0 flex-col gap-1">
            <p className="flex justify-between gap-2 text-muted text-xs">
              <span className={clsx("wrap-anywhere", !isKept && "line-through")}>{title}</span>
              {note && <Age ms={note.modifiedMs} />}
            </p>
            {note ? (
              <MaskedText text={note.text} secrets={note.secrets} />
            ) : (
              <p className="text-muted">This file cannot be shown.</p>
            )}
          </div>
        ))}
      </div>
    </fieldset>
  );
}
