import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useEffect, useRef } from "react";
import { useAddress } from "@/components/data/address";
import { type Memory, useMemory } from "@/components/data/memory";
import { lostEntriesOf, type Repository, rowsIn } from "@/components/data/places";
import { FaultCount, type Faults, useFaults } from "@/components/project/faults";
import { StatusBadge } from "@/components/project/status-badge";
import { AppLink } from "@/components/ui/app-link";
import { Button } from "@/components/ui/button";
import { Age, Path } from "@/components/ui/format";
import { fullness, SmallMeter } from "@/components/ui/meter";
import { GroupDot, groupLabel } from "@/components/ui/type-label";
import { GROUPS, groupOf } from "@/lib/memory/groups";
import { plural } from "@/lib/memory/text/words";

const PAGE = 40;

const fullest = ({ folders }: Repository) =>
  folders.flatMap(({ budget }) => budget ?? []).sort((a, b) => fullness(b) - fullness(a))[0];

interface Column {
  id: string;
  label: string;
  className?: string;
  /** The higher comes first; repositories arrive sorted by name. */
  value(repository: Repository, faults: Faults): number;
}

const COLUMNS: Column[] = [
  { id: "name", label: "Project", value: () => 0 },
  { id: "notes", label: "Notes", className: "w-[30%] max-md:hidden", value: ({ noteCount }) => noteCount },
  {
    id: "index",
    label: "Index used",
    className: "w-44 max-sm:hidden",
    value: (repository) => fullness(fullest(repository) ?? { lines: -1, chars: -1 }),
  },
  {
    id: "status",
    label: "Findings",
    className: "w-28",
    value: (_, { error, warning }) => error * 1e6 + warning,
  },
  { id: "changed", label: "Last change", className: "w-32 max-sm:hidden", value: ({ lastChangeMs }) => lastChangeMs },
];

function Types({ memory, folders }: { memory: Memory; folders: Repository["folders"] }) {
  const groups = folders.flatMap(({ id }) => rowsIn(memory, id)).map(groupOf);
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

function ProjectRow({ repository, faults }: { repository: Repository; faults: Faults }) {
  const memory = useMemory();
  const { main, others, folders, lastChangeMs } = repository;
  const { name, detail, href, folder, project } = main;
  const configDir = memory.about.configDirs.length > 1 && project?.configDir;
  const agents = others.filter((other) => other.folder.agent).length;
  const budget = fullest(repository);
  const [problem] = folders.flatMap(({ problems }) => problems);
  const cut = folders.filter(({ lostEntries }) => lostEntries > 0);
  const loss = cut.some((one) => one !== folder)
    ? plural(cut.length, "index overflows", "indexes overflow")
    : lostEntriesOf(folder);
  return (
    <tr className="relative border-t *:px-3 *:py-2 hover:bg-surface">
      <td>
        <div className="flex flex-wrap items-center gap-x-2">
          <AppLink href={href} className="truncate font-medium after:absolute after:inset-0">
            <bdi>{name}</bdi> {detail && <span className="font-normal text-muted text-xs">{detail}</span>}
          </AppLink>
          {agents > 0 && <span className="text-muted text-xs">{plural(agents, "agent")}</span>}
          {project && <StatusBadge project={project} />}
        </div>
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
        {problem ? (
          <p className="line-clamp-2 text-warn text-xs">{problem}</p>
        ) : (
          <Types memory={memory} folders={folders} />
        )}
      </td>
      <td className="max-sm:hidden">
        {budget ? <SmallMeter budget={budget} /> : <span className="text-muted text-xs">No index</span>}
        {loss && <p className="font-medium text-danger text-xs">{loss}</p>}
      </td>
      <td>
        <FaultCount {...faults} />
      </td>
      <td className="text-muted max-sm:hidden">{lastChangeMs > 0 && <Age ms={lastChangeMs} />}</td>
    </tr>
  );
}

export function ProjectsTable({ repositories }: { repositories: Repository[] }) {
  const address = useAddress();
  const sort = address.get("sort") ?? "changed";
  const isReversed = address.get("reverse") !== null;
  const limit = address.get("rows") === "all" ? repositories.length : PAGE;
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
  const faultsOf = useFaults();
  const value = COLUMNS.find(({ id }) => id === sort)?.value ?? (() => 0);
  const sorted = repositories
    .map((repository) => {
      const faults = faultsOf([repository.main.project?.id, ...repository.folders.map(({ id }) => id)]);
      return { repository, faults, rank: value(repository, faults) };
    })
    .sort((a, b) => b.rank - a.rank);
  if (isReversed) sorted.reverse();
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
          {sorted.slice(0, limit).map(({ repository, faults }) => (
            <ProjectRow key={repository.main.key} repository={repository} faults={faults} />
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
