import { useState } from "react";
import { useMemory } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { placesOf } from "@/components/data/places";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { withTilde } from "@/lib/memory/paths";
import { fold, matcherOf, termsOf } from "@/lib/memory/text/fold";
import { plural } from "@/lib/memory/text/words";

interface Props {
  notes: { folderId: string; path: string; version?: string }[];
  copy: boolean;
  /** Gets where each note is now. */
  onDone(now: { folderId: string; path: string }[]): void;
  onUndone?(): void;
  onClose(): void;
}

/** Picks the folder; the plan's preview is the confirmation. */
export function MoveDialog({ notes, copy, onDone, onUndone, onClose }: Props) {
  const memory = useMemory();
  const [filter, setFilter] = useState("");
  const matches = matcherOf(termsOf(filter));
  const places = placesOf(memory)
    .filter(({ folder }) => folder.trusted && notes.some(({ folderId }) => folderId !== folder.id))
    .map((place) => ({
      ...place,
      where: withTilde(place.project?.displayPath ?? place.folder.path, memory.about.home),
    }))
    .filter(({ name, where }) => matches(fold(`${name} ${where}`)));

  async function send(toFolderId: string) {
    const done = await perform("moveNotes", { notes, toFolderId, copy }, { confirm: true, onUndone });
    if (!done) return;
    onClose();
    onDone(done.result);
  }
  const what = notes.length === 1 ? notes[0]?.path : plural(notes.length, "note");
  return (
    <Dialog title={`${copy ? "Copy" : "Move"} ${what} to…`} onClose={onClose}>
      <Input
        aria-label="Find a folder"
        placeholder="Find a folder"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !places[0]) return;
          event.preventDefault();
          void send(places[0].folder.id);
        }}
      />
      <ul aria-label="Folders" className="panel divide-y empty:hidden">
        {places.map(({ key, name, detail, where, folder }) => (
          <li key={key}>
            <button
              type="button"
              className="flex w-full items-baseline gap-2 px-3 py-2 text-start hover:bg-hover"
              onClick={() => send(folder.id)}
            >
              <span className="truncate font-medium">{name}</span>
              <span className="min-w-0 flex-1 truncate text-muted text-xs">
                {detail ? `${detail} · ${where}` : where}
              </span>
              <span className="shrink-0 text-muted text-xs">{plural(folder.noteCount, "note")}</span>
            </button>
          </li>
        ))}
      </ul>
      {!places.length && <p className="text-muted">{filter ? "No folder matches." : "There is no other folder."}</p>}
    </Dialog>
  );
}
