import { useState } from "react";
import { perform } from "@/components/data/perform";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Age } from "@/components/ui/format";
import { Notice } from "@/components/ui/states";
import { MOST_MERGED_NOTES } from "@/lib/memory/limits";
import type { Row } from "@/lib/server/browse/views";

function obstacleTo(rows: Row[]): string | null {
  if (rows.some(({ folderId }) => folderId !== rows[0]?.folderId)) {
    return "These notes are in different projects. Move them to one first, or promote a rule that holds everywhere.";
  }
  return rows.length > MOST_MERGED_NOTES ? `At most ${MOST_MERGED_NOTES} notes can be merged into one.` : null;
}

/** Asks which of the notes stays. The diff follows. */
export function MergeDialog({ rows, onDone, onClose }: { rows: Row[]; onDone(): void; onClose(): void }) {
  const [keptKey, setKeptKey] = useState<string>();
  const kept = rows.find(({ key }) => key === keptKey) ?? rows.find(({ reach }) => reach === "loads") ?? rows[0];
  const obstacle = obstacleTo(rows);
  async function merge({ folderId, path }: Row) {
    const others = rows.map((row) => row.path).filter((other) => other !== path);
    onClose();
    if (await perform("mergeNotes", { folderId, kept: path, others })) onDone();
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={obstacle !== null} onClick={() => kept && merge(kept)}>
        Show the merge
      </Button>
    </>
  );
  return (
    <Dialog title="Merge notes" onClose={onClose} footer={footer}>
      {obstacle ? (
        <Notice>{obstacle}</Notice>
      ) : (
        <fieldset className="flex min-w-0 flex-col">
          <legend className="mb-2">
            Which note stays? It gets what only the others say, and links to them will lead to it.
          </legend>
          {rows.map((row) => (
            <label key={row.key} className="flex h-7 items-center gap-2">
              <input type="radio" name="kept" checked={row === kept} onChange={() => setKeptKey(row.key)} />
              <bdi className="flex-1 truncate text-left">{row.title}</bdi>
              <Age ms={row.dateMs} className="text-muted text-xs" />
            </label>
          ))}
        </fieldset>
      )}
    </Dialog>
  );
}
