import clsx from "clsx";
import { ChevronRight, Eye, EyeOff, Trash2 } from "lucide-react";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/fields";
import { Age, Path } from "@/components/ui/format";
import { Badge } from "@/components/ui/states";
import type { LostFolder } from "@/lib/disk/lost/find-lost";
import { formatBytes } from "@/lib/memory/limits";
import { plural } from "@/lib/memory/text/words";
import { CAUSE_LABELS } from "./cause-labels";
import { setIgnored } from "./ignore";
import { LookInside } from "./look-inside";

interface Props {
  stranded: LostFolder;
  /** Left out for a folder that no bulk action may touch. */
  selection?: { checked: boolean; toggle(): void };
  /** Where its project most likely is now. */
  bestMatch?: string;
  onDelete(): void;
}

/** A link from a finding opens one row of what may be a long list. */
const reveal = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });

export function LostRow({ stranded, selection, bestMatch, onDelete }: Props) {
  const { folderId, cause, origin, fileCount, bytes, doubt, ignored } = stranded;
  const { folders, about } = useMemory();
  const address = useAddress();
  const folder = folders.get(folderId);
  if (!folder) return null;
  const { name, lastChangeMs } = folder;
  const isOpen = address.get("folder") === folderId;
  return (
    <li aria-label={name} ref={isOpen ? reveal : undefined}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2">
        {selection && (
          <Checkbox aria-label={`Select ${name}`} checked={selection.checked} onChange={selection.toggle} />
        )}
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => address.set({ folder: isOpen ? null : folderId }, { replace: true })}
          className="flex min-w-56 flex-1 gap-1.5 rounded-md text-start"
        >
          <ChevronRight aria-hidden className={clsx("mt-0.5 size-3.5 shrink-0 text-muted", isOpen && "rotate-90")} />
          <span className="flex min-w-0 flex-col gap-0.5">
            <span className="flex flex-wrap items-center gap-x-2">
              <span className="font-medium wrap-anywhere">{name}</span>
              <Badge>{CAUSE_LABELS[cause]}</Badge>
            </span>
            <span className="text-muted text-xs">
              <Path path={origin} /> · {plural(fileCount, "file")}, {formatBytes(bytes)}
              {lastChangeMs && (
                <>
                  {" · changed "}
                  <Age ms={lastChangeMs} />
                </>
              )}
            </span>
            {bestMatch && (
              <span className="text-xs">
                Best match: <Path path={bestMatch} />
              </span>
            )}
            {doubt && <span className="text-warn text-xs wrap-anywhere">{doubt}</span>}
          </span>
        </button>
        {!about.readOnly && (
          <div className="ms-auto flex gap-1">
            <Button aria-label={`Reconnect ${name}`} onClick={() => address.set({ reconnect: folderId })}>
              Reconnect…
            </Button>
            <Button
              variant="quiet"
              icon={ignored ? Eye : EyeOff}
              aria-label={`${ignored ? "Stop ignoring" : "Ignore"} ${name}`}
              onClick={() => setIgnored([folderId], !ignored)}
            />
            <Button variant="quiet" icon={Trash2} aria-label={`Delete ${name}`} onClick={onDelete} />
          </div>
        )}
      </div>
      {isOpen && <LookInside stranded={stranded} path={folder.path} />}
    </li>
  );
}
