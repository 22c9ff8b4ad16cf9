import { useMemo } from "react";
import { Meter } from "@/components/ui/meter";
import { Notice } from "@/components/ui/states";
import { lineLoads } from "@/lib/memory/client/load";
import { entriesPushedOut, type IndexFormat, measureIndex } from "@/lib/memory/index/budget";
import { plainText, plural, shorten } from "@/lib/memory/text/words";

const NAMED = 3;

interface Props {
  before: string;
  after: string;
  format: IndexFormat;
  /** The line of the entry being edited. */
  ownLine?: number | null;
}

/** The meter of an index as a save would leave it. */
export function BudgetPreview({ before, after, format, ownLine }: Props) {
  const load = useMemo(() => measureIndex(after, format), [after, format]);
  const pushed = useMemo(() => entriesPushedOut(before, after, format), [before, after, format]);
  const names = pushed.slice(0, NAMED).map((entry) => shorten(entry.pointer?.link.label ?? plainText(entry.text), 40));
  if (format.imported) return null;
  return (
    <div className="flex flex-col gap-2">
      <Meter budget={load} />
      <div role="status" className="flex flex-col gap-2 empty:sr-only">
        {pushed.length > 0 && (
          <Notice tone="warning">
            Saving pushes {plural(pushed.length, "entry", "entries")} past the cut, where Claude stops reading:{" "}
            {names.join(", ")}
            {pushed.length > NAMED ? ", …" : "."}
          </Notice>
        )}
        {ownLine && !lineLoads(load, ownLine) && <Notice tone="warning">This entry does not load.</Notice>}
      </div>
    </div>
  );
}
