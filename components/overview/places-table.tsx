import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import { useAddress } from "@/components/data/address";
import { type Memory, useMemory } from "@/components/data/memory";
import { lostEntriesOf, type Place, rowsIn } from "@/components/data/places";
import { StatusBadge } from "@/components/project/status-badge";
import { AppLink } from "@/components/ui/app-link";
import { Button } from "@/components/ui/button";
import { Age, Path } from "@/components/ui/format";
import { fullness, SmallMeter } from "@/components/ui/meter";
import { GroupDot, groupLabel } from "@/components/ui/type-label";
import { GROUPS, groupOf } from "@/lib/memory/groups";

const PAGE = 40;
const STATUS_ORDER = { missing: 2, unknown: 1, present: 0 };

/** A higher `value` comes first; places arrive sorted by name. */
const COLUMNS: { id: string; label: string; className?: string; value(place: Place): number }[] = [
  { id: "name", label: "Project", value: () => 0 },
  { id: "notes", label: "Notes", className: "w-[32%] max-md:hidden", value: ({ folder }) => folder.noteCount },
  {
    id: "index",
    label: "Index used",
    className: "w-30 sm:w-44",
    value: ({ folder }) => (folder.budget ? fullness(folder.budget) : -1),
  },
  {
    id: "changed",
    label: "Last change",
    className: "w-32 max-sm:hidden",
    value: ({ folder }) => folder.lastChangeMs ?? 0,
  },
  {
    id: "status",
    label: "Status",
    className: "w-24",
    value: ({ project }) => (project ? STATUS_ORDER[project.status] : -1),
  },
];

function Types({ memory, folderId }: { memory: Memory; folderId: string }) {
  const groups = rowsIn(memory, folderId).map(groupOf);
  return (
    <div className="flex flex-wrap gap-x-3 text-muted text-xs">
      {GROUPS.filter((group) => groups.includes(group)).map((group) => (
        <span
          key={group}
          title={group === "index" ? "Facts and sections written straight in the index" : undefined}
          className="inline-flex items-center gap-1 whitespace-nowrap"
        >
          <GroupDot group={group} />
          <span className="text-ink tabular-nums">{groups.filter((other) => other === group).length}</span>{" "}
          {groupLabel(group)}
        </span>
      ))}
    </div>
  );
}

function PlaceRow({ place: { name, detail, href, folder, project } }: { place: Place }) {
  const memory = useMemory();
  const configDir = memory.about.configDirs.length > 1 && project?.configDir;
  return (
    <tr className="relative border-t *:px-3 *:py-2 hover:bg-surface">
      <td>
        <AppLink href={href} className="block truncate font-medium after:absolute after:inset-0">
          <bdi>{name}</bdi> {detail && <span className="font-normal text-muted text-xs">{detail}</span>}
        </AppLink>
        <div className="truncate text-muted text-xs">
          <Path path={project?.displayPath ?? folder.path} />{" "}
          {configDir && (
            <>
              in <Path path={configDir} />
            </>
          )}
        </div>
      </td>
      <td className="max-md:hidden">
        {folder.problems[0] ? (
          <p className="line-clamp-2 text-warn text-xs">{folder.problems[0]}</p>
        ) : (
          <Types memory={memory} folderId={folder.id} />
        )}
      </td>
      <td>
        {folder.budget ? <SmallMeter budget={folder.budget} /> : <span className="text-muted text-xs">No index</span>}
        {folder.lostEntries > 0 && <p className="font-medium text-danger text-xs">{lostEntriesOf(folder)}</p>}
      </td>
      <td className="text-muted max-sm:hidden">{folder.lastChangeMs && <Age ms={folder.lastChangeMs} />}</td>
      <td>{project && <StatusBadge project={project} />}</td>
    </tr>
  );
}

export function PlacesTable({ places }: { places: Place[] }) {
  const address = useAddress();
  const sort = address.get("sort") ?? "changed";
  const isReversed = address.get("reverse") !== null;
  const limit = address.get("rows") === "all" ? places.length : PAGE;
  const body = useRef<HTMLTableSectionElement>(null);
  const isGrowing = useRef(false);
  useEffect(() => {
    if (!isGrowing.current || limit === PAGE) return;
    isGrowing.current = false;
    body.current?.rows[PAGE]?.querySelector("a")?.focus();
  });
  const showAll = () => {
    isGrowing.current = true;
    address.set({ rows: "all" }, { replace: true });
  };
  const sorted = useMemo(() => {
    const value = COLUMNS.find(({ id }) => id === sort)?.value ?? (() => 0);
    const list = places.toSorted((a, b) => value(b) - value(a));
    return isReversed ? list.reverse() : list;
  }, [places, sort, isReversed]);
  const isAscending = (sort === "name") !== isReversed;
  const Arrow = isAscending ? ArrowUp : ArrowDown;

  return (
    <div className="panel">
      <table className="w-full table-fixed">
        <thead className="bg-surface text-muted text-xs">
          <tr>
            {COLUMNS.map(({ id, label, className }) => (
              <th
                key={id}
                aria-sort={id === sort ? (isAscending ? "ascending" : "descending") : undefined}
                className={className}
              >
                <button
                  type="button"
                  onClick={() => address.set({ sort: id, reverse: id === sort && !isReversed ? 1 : null })}
                  className={clsx(
                    "flex h-8 w-full items-center gap-1 px-3 font-medium hover:text-ink",
                    id === sort && "text-ink",
                  )}
                >
                  {label}
                  {id === sort && <Arrow aria-hidden className="size-3" />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody ref={body}>
          {sorted.slice(0, limit).map((place) => (
            <PlaceRow key={place.key} place={place} />
          ))}
        </tbody>
      </table>
      {sorted.length > limit && (
        <div className="border-t p-1.5 text-center">
          <Button variant="quiet" onClick={showAll}>
            Show all {sorted.length}
          </Button>
        </div>
      )}
    </div>
  );
}
