"use client";

import { X } from "lucide-react";
import { useRef, useState } from "react";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Menu } from "@/components/ui/menu";
import { keepToastAbove } from "@/components/ui/toast";
import { NOTE_TYPES } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import type { Row } from "@/lib/server/browse/views";
import { MergeDialog } from "./merge-dialog";
import { MoveDialog } from "./move-dialog";

/** Under a list while rows are ticked. `onDone` clears the ticks. */
export function SelectionBar({ rows, onDone }: { rows: Row[]; onDone(): void }) {
  const isReadOnly = useReadOnly();
  const [dialog, setDialog] = useState<"move" | "copy" | "merge" | null>(null);
  const notes = rows.filter(({ kind }) => kind === "note").map(({ folderId, path }) => ({ folderId, path }));
  const lines = rows.flatMap(({ folderId, line, endLine, title }) =>
    line && endLine ? { folderId, line, endLine, title } : [],
  );
  const areArchived = rows.every(({ reach }) => reach === "archived");
  async function toggleArchived() {
    const done = await (areArchived ? perform("unarchive", { notes }) : perform("archive", { notes, lines }));
    if (done) onDone();
  }
  const isDeleting = useRef(false);
  async function remove() {
    if (isDeleting.current) return;
    isDeleting.current = true;
    const done = await perform("deleteNotes", { notes });
    isDeleting.current = false;
    if (done) onDone();
  }
  const isShown = !isReadOnly && rows.length > 0;
  useHotkeys(
    isShown && notes.length ? [{ key: "Delete", label: "Delete the ticked notes", overrides: true, run: remove }] : [],
  );
  if (!isShown) return null;

  const isMixed = notes.length > 0 && lines.length > 0;
  const types = NOTE_TYPES.map((type) => ({
    label: type,
    run: async () => (await perform("setType", { notes, type })) && onDone(),
  }));
  return (
    <section
      ref={keepToastAbove}
      aria-label="Selection"
      className="flex flex-wrap items-center gap-1.5 border-t bg-surface px-3 py-2"
    >
      <p role="status" className="min-w-24 flex-auto font-medium">
        {[
          notes.length && plural(notes.length, "note"),
          lines.length && plural(lines.length, "index entry", "index entries"),
        ]
          .filter(Boolean)
          .join(" and ")}
        {isMixed && (
          <span className="ms-2 font-normal text-muted">
            Entries are only archived. The other buttons act on the notes.
          </span>
        )}
      </p>
      <Button onClick={toggleArchived}>{areArchived ? "Unarchive" : "Archive"}</Button>
      {notes.length > 0 && (
        <>
          <Menu items={types}>
            <Button>Type</Button>
          </Menu>
          <Button onClick={() => setDialog("move")}>Move</Button>
          <Button onClick={() => setDialog("copy")}>Copy</Button>
          {notes.length > 1 && <Button onClick={() => setDialog("merge")}>Merge</Button>}
          <Button variant="danger" onClick={remove}>
            Delete
          </Button>
        </>
      )}
      <Button variant="quiet" icon={X} aria-label="Clear the selection" onClick={onDone} />
      {dialog === "merge" && (
        <MergeDialog
          rows={rows.filter(({ kind }) => kind === "note")}
          onDone={onDone}
          onClose={() => setDialog(null)}
        />
      )}
      {(dialog === "move" || dialog === "copy") && (
        <MoveDialog notes={notes} copy={dialog === "copy"} onDone={onDone} onClose={() => setDialog(null)} />
      )}
    </section>
  );
}
