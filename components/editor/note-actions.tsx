"use client";

import { Archive, ArchiveRestore, Copy, Ellipsis, FolderInput, TextCursorInput, Trash2 } from "lucide-react";
import { useState } from "react";
import { memoryStore, useMemory, useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Menu } from "@/components/ui/menu";
import { INDEX_NAME } from "@/lib/memory/model";
import { MoveDialog } from "./move-dialog";
import { RenameDialog } from "./rename-dialog";

interface Props {
  folderId: string;
  path: string;
  version: string;
  /** Gets null after a delete. */
  onMoved(to: { folderId: string; path: string } | null): void;
}

/** Rename, move, copy, archive and delete, beside the reader's own Edit button. */
export function NoteActions({ folderId, path, version, onMoved }: Props) {
  const isReadOnly = useReadOnly();
  const [dialog, setDialog] = useState<"rename" | "move" | "copy" | null>(null);
  const notes = [{ folderId, path, version }];
  const remove = async () => (await perform("deleteNotes", { notes })) && onMoved(null);
  // An undo takes the note from under the reader, which then follows it back.
  const onUndone = () => {
    const open = new URLSearchParams(location.search);
    const isGone =
      open.has("note") &&
      open.get("note") !== INDEX_NAME &&
      !memoryStore.get()?.rows.has(`${open.get("folder")}/${open.get("note")}`);
    if (isGone) onMoved({ folderId, path });
  };
  const isArchived = useMemory().rows.get(`${folderId}/${path}`)?.reach === "archived";
  const archiveLabel = isArchived ? "Unarchive" : "Archive";
  async function toggleArchived() {
    const done = await perform(isArchived ? "unarchive" : "archive", { notes }, { onUndone });
    if (done) onMoved(done.result[0] ?? null);
  }
  const keys = [
    { key: "F2", label: "Rename this note", run: () => setDialog("rename") },
    { label: "Move this note", run: () => setDialog("move") },
    { label: "Copy this note", run: () => setDialog("copy") },
    { label: `${archiveLabel} this note`, run: toggleArchived },
    { key: "Delete", label: "Delete this note", run: remove },
  ];
  useHotkeys(isReadOnly ? [] : keys);
  if (isReadOnly) return null;

  const onClose = () => setDialog(null);
  const items = [
    { label: "Rename…", icon: TextCursorInput, run: () => setDialog("rename") },
    { label: "Move to…", icon: FolderInput, run: () => setDialog("move") },
    { label: "Copy to…", icon: Copy, run: () => setDialog("copy") },
    { label: archiveLabel, icon: isArchived ? ArchiveRestore : Archive, run: toggleArchived },
    { label: "Delete", icon: Trash2, danger: true, run: remove },
  ];
  return (
    <>
      <Menu items={items}>
        <Button icon={Ellipsis} aria-label="More actions" />
      </Menu>
      {dialog === "rename" && <RenameDialog {...{ folderId, path, onUndone, onClose }} onDone={onMoved} />}
      {(dialog === "move" || dialog === "copy") && (
        <MoveDialog
          {...{ notes, onUndone, onClose }}
          copy={dialog === "copy"}
          onDone={([now]) => dialog === "move" && onMoved(now ?? null)}
        />
      )}
    </>
  );
}
