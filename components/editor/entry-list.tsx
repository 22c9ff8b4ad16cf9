import { Plus } from "lucide-react";
import { Fragment, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { toastError } from "@/components/ui/toast";
import { type IndexFormat, measureIndex } from "@/lib/memory/index/budget";
import { type Entry, parseEntries } from "@/lib/memory/index/entries";
import { removeLines } from "@/lib/memory/index/remove";
import { moveEntry } from "@/lib/memory/index/reorder";
import { descendantsOf } from "@/lib/memory/index/tree";
import { countLines } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";
import { type EntryBox, followText, openBox, typeInBox } from "./entry-box";
import { EntryRow } from "./entry-row";
import { SteadyTextArea } from "./steady-text-area";

/** How many lines stand under an entry and are not shown as part of it. */
const linesUnder = ({ nodes }: Entry) =>
  descendantsOf(nodes[0]).reduce((sum, node) => sum + (nodes.includes(node) ? 0 : node.lines.length), 0);

/** An edit is refused where it would change what other lines mean. */
function attempt<Result>(edit: () => Result): Result | null {
  try {
    return edit();
  } catch (error) {
    toastError(error);
    return null;
  }
}

/** An index, entry by entry. Each action edits its lines; nothing is regenerated. */
export function EntryList({
  text,
  format,
  onChange,
}: {
  text: string;
  format: IndexFormat;
  onChange(text: string): void;
}) {
  const entries = useMemo(() => parseEntries(text), [text]);
  const { cutAt } = useMemo(() => measureIndex(text, format), [text, format]);
  const [opened, setBox] = useState<EntryBox | null>(null);
  const [dragged, setDragged] = useState<Entry | null>(null);
  const [announcement, announce] = useState("");
  const box = opened && followText(opened, text);
  if (box !== opened) setBox(box);
  /** Counts the boxes opened: each is a new field, and stays that field while its line moves. */
  const [boxCount, setBoxCount] = useState(0);
  function open(line: number, lineCount: number) {
    setBox(openBox(text, line, lineCount));
    setBoxCount(boxCount + 1);
  }

  const list = useRef<HTMLOListElement>(null);
  const nextFocus = useRef<number>(null);
  useLayoutEffect(() => {
    if (nextFocus.current === null) return;
    const handles = [...(list.current?.querySelectorAll<HTMLElement>("[data-handle]") ?? [])];
    (handles[nextFocus.current] ?? handles.at(-1))?.focus();
    nextFocus.current = null;
  });

  function move(entry: Entry, to: number) {
    const moved = attempt(() => moveEntry(text, entries.indexOf(entry), to));
    if (!moved) return;
    nextFocus.current = moved.position;
    announce(`Moved to place ${moved.position + 1} of ${entries.length}.`);
    setBox(null);
    onChange(moved.text);
  }

  const [asking, setAsking] = useState<Entry | null>(null);
  function remove(entry: Entry, withChildren: boolean) {
    const removed = attempt(() => removeLines(text, [entry], { withChildren }));
    setAsking(null);
    if (removed === null) return;
    nextFocus.current = entries.indexOf(entry);
    announce("Entry removed.");
    setBox(null);
    onChange(removed);
  }

  // The top of an index is under its title.
  const top = Number(entries[0]?.depth === 1);
  const firstLost = entries.find((entry) => cutAt !== null && entry.endLine >= cutAt);
  const row = (entry: Entry, at: number) => (
    <Fragment key={entry.line}>
      {entry === firstLost && (
        <li className="bg-danger-soft px-3 py-1 font-medium text-danger text-xs">Claude stops reading here</li>
      )}
      <EntryRow
        {...{ entry, dragged }}
        isLost={firstLost !== undefined && entry.line >= firstLost.line}
        onMove={(steps) => move(entry, Math.max(Math.min(top, at), Math.min(entries.length - 1, at + steps)))}
        onDrag={setDragged}
        onDrop={() => dragged && move(dragged, at)}
        onEdit={() => open(entry.line, entry.endLine - entry.line + 1)}
        onRemove={() => (linesUnder(entry) ? setAsking(entry) : remove(entry, false))}
      />
    </Fragment>
  );
  const above = entries.filter((entry) => !box || entry.line < box.line);
  return (
    <div className="flex flex-col gap-2">
      <p className="text-muted text-xs">
        Drag a handle, or focus it and press the arrow keys, Home or End. What is under an entry moves with it. Removing
        an entry keeps its note.
      </p>
      <ol ref={list} aria-label="Entries" className="panel divide-y empty:hidden">
        {above.map(row)}
        {box && (
          <li key={boxCount} className="flex p-1">
            <SteadyTextArea
              startsFocused
              aria-label="Entry"
              className="min-h-8! flex-1 font-mono text-xs"
              value={box.value}
              onChange={({ target }) => {
                const typed = typeInBox(box, target.value);
                setBox(typed);
                onChange(typed.text);
              }}
              onKeyDown={(event) => {
                const isDone = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
                if (!isDone || event.ctrlKey || event.metaKey) return;
                event.preventDefault();
                nextFocus.current = above.length;
                setBox(null);
              }}
            />
          </li>
        )}
        {box && entries.map((entry, at) => entry.line >= box.line + box.lineCount && row(entry, at))}
      </ol>
      <Button icon={Plus} className="self-start" onClick={() => open(countLines(text) + 1, 0)}>
        Add a line
      </Button>
      {asking && entries.includes(asking) && (
        <ConfirmDialog
          title={`Also remove the ${plural(linesUnder(asking), "line")} under it?`}
          action="Remove them all"
          onConfirm={() => remove(asking, true)}
          onClose={() => setAsking(null)}
        >
          Without it, they would come under something else and change their meaning. To keep them, edit its words
          instead.
        </ConfirmDialog>
      )}
      <p role="status" className="sr-only">
        {announcement}
      </p>
    </div>
  );
}
