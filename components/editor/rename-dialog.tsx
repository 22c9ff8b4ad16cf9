import { useId, useState } from "react";
import { useMemory } from "@/components/data/memory";
import { performOrThrow } from "@/components/data/perform";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/fields";
import { Notice } from "@/components/ui/states";
import { messageOf } from "@/lib/memory/errors";
import { isMarkdownPath, stemOf } from "@/lib/memory/paths";

interface Props {
  folderId: string;
  path: string;
  onDone(now: { folderId: string; path: string }): void;
  onUndone(): void;
  onClose(): void;
}

export function RenameDialog({ folderId, path, onDone, onUndone, onClose }: Props) {
  const oldName = useMemory().rows.get(`${folderId}/${path}`)?.name ?? "";
  const form = useId();
  const [typedPath, setPath] = useState(path);
  const [typedName, setName] = useState<string | null>(null);
  const [error, setError] = useState("");
  const newPath = typedPath.trim() + (isMarkdownPath(path) && !isMarkdownPath(typedPath.trim()) ? ".md" : "");
  // A name that repeats the file's goes on repeating it.
  const name = typedName ?? (oldName === stemOf(path) ? stemOf(newPath) : oldName);
  const isChanged = typedPath.trim() !== "" && (newPath !== path || name !== oldName);

  async function rename() {
    try {
      const done = await performOrThrow(
        "renameNote",
        {
          folderId,
          path,
          newPath,
          name: name === oldName ? undefined : name,
        },
        { onUndone },
      );
      if (!done) return;
      onClose();
      onDone(done.result[0] ?? { folderId, path });
    } catch (failure) {
      setError(messageOf(failure));
    }
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={form} disabled={!isChanged}>
        Rename
      </Button>
    </>
  );
  return (
    <Dialog title={`Rename ${path}`} onClose={onClose} footer={footer}>
      <form
        id={form}
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          void rename();
        }}
      >
        <Field label="File name" hint="Entries and links to this file follow.">
          {(control) => <Input {...control} value={typedPath} onChange={({ target }) => setPath(target.value)} />}
        </Field>
        <Field label="Name" hint="[[Links]] that use this name follow. The note keeps its date.">
          {(control) => <Input {...control} value={name} onChange={({ target }) => setName(target.value)} />}
        </Field>
        <div role="alert" className="empty:sr-only">
          {error && <Notice tone="error">{error}</Notice>}
        </div>
      </form>
    </Dialog>
  );
}
