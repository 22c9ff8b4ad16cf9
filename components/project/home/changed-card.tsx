import { href } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { rowsIn } from "@/components/data/places";
import { Age } from "@/components/ui/format";
import type { FolderView, Row } from "@/lib/server/browse/views";
import { Card } from "./card";
import { NoteLink } from "./note-link";

const ROWS_SHOWN = 9;

/** Facts with no date of their own all have the index's, so one row stands for them. */
function datedRows(rows: Row[], indexTitle: string): Row[] {
  const isDated = ({ kind, dateFrom }: Row) => kind === "note" || dateFrom === "text";
  const dated = rows.filter((row) => isDated(row) && row.reach !== "archived");
  const undated = rows.find((row) => !isDated(row));
  return undated ? [...dated, { ...undated, title: indexTitle, description: "", line: undefined }] : dated;
}

/** The newest notes and facts of `folders`. Those that are not in `folder` say whose they are. */
export function ChangedCard({ folder, folders }: { folder: FolderView; folders: FolderView[] }) {
  const memory = useMemory();
  const latest = folders
    .flatMap(({ id, name }) => datedRows(rowsIn(memory, id), id === folder.id ? "The index" : `The index of ${name}`))
    .sort((a, b) => b.dateMs - a.dateMs)
    .slice(0, ROWS_SHOWN);
  if (!latest.length) return null;
  const activity = href("/activity", { folder: folders.length === 1 ? folder.id : null });
  return (
    <Card title="Changed lately" more={{ label: "All changes", href: activity }}>
      <ul>
        {latest.map((row) => (
          <li key={row.key}>
            <NoteLink row={row}>
              {row.folderId !== folder.id && (
                <bdi className="w-36 truncate text-end text-muted text-xs @max-lg:hidden">
                  {memory.folders.get(row.folderId)?.name}
                </bdi>
              )}
              <Age ms={row.dateMs} className="min-w-24 text-end text-muted text-xs" />
            </NoteLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}
