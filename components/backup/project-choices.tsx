import { useId } from "react";
import type { CallOutput } from "@/components/data/api";
import { Checkbox, Input } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { Badge } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";

export type SyncProject = CallOutput<"syncOverview">["projects"][number];

interface Props {
  projects: SyncProject[];
  /** The sub-folders that the synced directory already has. */
  existing: string[];
  picked: Set<string>;
  onPick(ids: string[]): void;
  onRename(id: string, subFolder: string): void;
}

export function ProjectChoices({ projects, existing, picked, onPick, onRename }: Props) {
  const listId = useId();
  const ids = projects.map(({ id }) => id);
  const toggle = (toggled: string) => onPick(ids.filter((id) => picked.has(id) !== (id === toggled)));
  return (
    <div className="panel">
      <div className="border-b bg-surface px-3 py-1">
        <Checkbox
          checked={ids.every((id) => picked.has(id))}
          onChange={(event) => onPick(event.target.checked ? ids : [])}
        >
          All projects
        </Checkbox>
      </div>
      <ul className="divide-y">
        {projects.map(({ id, name, path, notes, hasIndex, subFolder, alike }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-1.5">
            <div className="min-w-48 flex-1">
              <Checkbox className="font-medium wrap-anywhere" checked={picked.has(id)} onChange={() => toggle(id)}>
                {name}
              </Checkbox>
              <p className="ps-5.5 text-muted">
                <Path path={path} /> · {notes ? plural(notes, "note") : hasIndex ? "an index" : "no memory yet"}
              </p>
            </div>
            {existing.includes(subFolder) && <Badge tone="ok">joins what is there</Badge>}
            {!existing.includes(subFolder) && alike.length > 0 && (
              <span className="text-warn text-xs wrap-anywhere">Is it {alike.join(" or ")}?</span>
            )}
            {picked.has(id) && (
              <Input
                aria-label={`Sub-folder for ${name}`}
                className="w-44 font-mono"
                list={listId}
                value={subFolder}
                onChange={(event) => onRename(id, event.target.value)}
              />
            )}
          </li>
        ))}
      </ul>
      <datalist id={listId}>
        {existing.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}
