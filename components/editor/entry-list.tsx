import { Plus } from "lucide-react";
import { Fragment, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextArea } from "@/components/ui/fields";
import type { Entry } from "@/lib/memory/index/entries";
import { type IndexFormat, measureIndex, spliceLines } from "@/lib/memory/index/index-edit";
import { movableEntries, moveEntry, removeEntry } from "@/lib/memory/index/reorder";
import { countLines } from "@/lib/memory/text";
import { EntryRow } from "./entry-row";

/** The lines being typed in. They may not be one entry, or any, until the user is done. */
interface Typing {
  line: number;
  lines: string[];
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
  const entries = useMemo(() => movableEntries(text), [text]);
  const { cutAt } = useMemo(() => measureIndex(text, format), [text, format]);
  const [started, setTyping] = useState<Typing | null>(null);
  const [dragged, setDragged] = useState<Entry | null>(null);
  const [announcement, announce] = useState("");
  const endOf = ({ line, lines }: Typing) => line + lines.length - 1;
  // A change from the disk may have moved the lines.
  const isInPlace = (typed: Typing) =>
    text
      .split("\n")
      .slice(typed.line - 1, endOf(typed))
      .join("\n") === typed.lines.join("\n");
  const typing = started && isInPlace(started) ? started : null;

  const list = useRef<HTMLOListElement>(null);
  const nextFocus = useRef<number>(null);
  useLayoutEffect(() => {
    if (nextFocus.current === null) return;
    const handles = [...(list.current?.querySelectorAll<HTMLElement>("[data-handle]") ?? [])];
    (handles[nextFocus.current] ?? handles.at(-1))?.focus();
    nextFocus.current = null;
  });

  function move(entry: Entry, to: number) {
    const moved = moveEntry(text, entries, entries.indexOf(entry), to);
    if (!moved) return;
    nextFocus.current = moved.position;
    announce(`Moved to place ${moved.position + 1} of ${entries.length}.`);
    onChange(moved.text);
  }
  function add() {
    const line = countLines(text) + 1;
    setTyping({ line, lines: ["- "] });
    onChange(spliceLines(text, line, line - 1, ["- "]));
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
        onEdit={() => setTyping({ line: entry.line, lines: entry.text.split("\n") })}
        onRemove={() => {
          nextFocus.current = at;
          announce("Entry removed.");
          setTyping(null);
          onChange(removeEntry(text, entry));
        }}
      />
    </Fragment>
  );
  const above = entries.filter((entry) => !typing || entry.line < typing.line);
  return (
    <div className="flex flex-col gap-2">
      <p className="text-muted text-xs">
        Drag a handle, or focus it and press the arrow keys, Home or End. What is under an entry moves with it. Removing
        an entry keeps its note.
      </p>
      <ol ref={list} aria-label="Entries" className="panel divide-y empty:hidden">
        {above.map(row)}
        {typing && (
          <li key={typing.line} className="flex p-1">
            <TextArea
              autoFocus
              aria-label="Entry"
              className="min-h-8! flex-1 font-mono text-xs"
              value={typing.lines.join("\n")}
              onFocus={({ target }) => target.setSelectionRange(target.value.length, target.value.length)}
              onChange={({ target }) => {
                const lines = target.value.split("\n");
                setTyping({ ...typing, lines });
                onChange(spliceLines(text, typing.line, endOf(typing), lines));
              }}
              onKeyDown={(event) => {
                const isDone = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
                if (!isDone || event.nativeEvent.isComposing || event.ctrlKey || event.metaKey) return;
                event.preventDefault();
                nextFocus.current = above.length;
                setTyping(null);
              }}
            />
          </li>
        )}
        {typing && entries.map((entry, at) => entry.line > endOf(typing) && row(entry, at))}
      </ol>
      <Button icon={Plus} className="self-start" onClick={add}>
        Add a line
      </Button>
      <p role="status" className="sr-only">
        {announcement}
      </p>
    </div>
  );
}
