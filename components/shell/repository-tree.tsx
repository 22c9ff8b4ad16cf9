import clsx from "clsx";
import { Bot, ChevronRight, Folder, Pin, PinOff } from "lucide-react";
import { usePathname } from "next/navigation";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { usePins } from "@/components/data/pins";
import { agentVariant, findPlace, type Place, type Repository, repositoriesOf } from "@/components/data/places";
import { createStore } from "@/components/data/store";
import { ToneIcon } from "@/components/ui/states";
import { VirtualList } from "@/components/ui/virtual-list";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import type { FolderView } from "@/lib/server/browse/views";
import { SidebarItem } from "./sidebar-item";

const OPEN_GROUPS = ["Pinned", "Projects", "Your agents", "Other folders"];
const FOLDED_GROUPS = ["Dormant", "Lost", "No memory yet"];

/** What the user has folded or unfolded, by key. Anything else is open if it holds the open place. */
const foldsStore = createStore<Record<string, boolean>>({});
const setOpen = (key: string, isOpen: boolean) => foldsStore.set({ ...foldsStore.get(), [key]: isOpen });

type Line = { key: string; isOpen: boolean } & (
  | { kind: "group"; count: number }
  | { kind: "repository"; repository: Repository }
  | { kind: "folder"; place: Place }
);

const Chevron = ({ isOpen }: { isOpen: boolean }) => (
  <ChevronRight aria-hidden className={clsx("size-3.5 shrink-0 transition-transform", isOpen && "rotate-90")} />
);

function Group({ name, count, isOpen }: { name: string; count: number; isOpen: boolean }) {
  return (
    <button
      type="button"
      aria-expanded={isOpen}
      onClick={() => setOpen(name, !isOpen)}
      className="flex h-7 w-full items-center gap-1 rounded-md px-2 pt-2 font-medium text-muted text-xs hover:text-ink"
    >
      {name} <Chevron isOpen={isOpen} />
      {!isOpen && <span className="ms-auto font-normal tabular-nums">{count}</span>}
    </button>
  );
}

function Tally({ folders }: { folders: FolderView[] }) {
  const notes = folders.reduce((sum, { noteCount }) => sum + noteCount, 0);
  const cut = folders.filter(({ lostEntries }) => lostEntries > 0).length;
  const trouble = folders.length > 1 ? plural(cut, "index overflows", "indexes overflow") : "Its index overflows";
  return (
    <>
      {cut > 0 && (
        <span role="img" aria-label={trouble} title={trouble}>
          <ToneIcon tone="error" />
        </span>
      )}
      <span data-count className="min-w-5 text-end font-normal text-muted text-xs tabular-nums">
        {notes || ""}
      </span>
    </>
  );
}

function RepositoryItem({
  repository,
  isOpen,
  current,
}: {
  repository: Repository;
  isOpen: boolean;
  current: boolean;
}) {
  const pins = usePins();
  const { main, others, folders } = repository;
  const Icon = main.folder.agent ? Bot : Folder;
  const PinIcon = pins.has(repository) ? PinOff : Pin;
  const pinLabel = `${pins.has(repository) ? "Unpin" : "Pin"} ${main.name}`;
  const corner = "absolute top-0.5 grid size-6 place-items-center rounded-md text-muted hover:text-ink";
  return (
    <div className="group relative hover:**:data-count:opacity-0 has-[[data-pin]:focus-visible]:**:data-count:opacity-0">
      {others.length > 0 ? (
        <button
          type="button"
          aria-expanded={isOpen}
          aria-label={`Folders of ${main.name}`}
          onClick={() => setOpen(main.key, !isOpen)}
          className={clsx(corner, "start-1")}
        >
          <Chevron isOpen={isOpen} />
        </button>
      ) : (
        <Icon aria-hidden className="pointer-events-none absolute start-2.25 top-1.75 size-3.5 text-muted" />
      )}
      <SidebarItem
        href={main.href}
        current={current}
        title={main.project?.displayPath ?? main.folder.path}
        className="ps-8"
      >
        <span className="min-w-0 flex-1 truncate">
          <bdi>{main.name}</bdi> {!main.folder.agent && <span className="text-muted text-xs">{main.detail}</span>}
        </span>
        <Tally folders={isOpen ? [main.folder] : folders} />
      </SidebarItem>
      <button
        type="button"
        data-pin
        aria-label={pinLabel}
        title={pinLabel}
        onClick={() => pins.toggle(repository)}
        className={clsx(
          corner,
          "end-1 opacity-0 focus-visible:opacity-100 group-hover:opacity-100 pointer-coarse:hidden",
        )}
      >
        <PinIcon aria-hidden className="size-3.5" />
      </button>
    </div>
  );
}

function FolderItem({ place, current }: { place: Place; current: boolean }) {
  const { folder, href, name, detail } = place;
  const Icon = folder.agent ? Bot : Folder;
  return (
    <div className="ms-4 border-s ps-1">
      <SidebarItem href={href} current={current} title={folder.path} className="gap-1.5!">
        <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />
        <span className="min-w-0 flex-1 truncate">
          <bdi>{name}</bdi> <span className="text-muted text-xs">{folder.agent ? agentVariant(place) : detail}</span>
        </span>
        <Tally folders={[folder]} />
      </SidebarItem>
    </div>
  );
}

export function RepositoryTree() {
  const memory = useMemory();
  const address = useAddress();
  const pins = usePins();
  const folds = foldsStore.useValue();
  const open = usePathname() === "/project" ? findPlace(memory, address.get("folder"), address.get("project")) : null;
  const groups = groupBy(repositoriesOf(memory), (one): string => (pins.has(one) ? "Pinned" : one.group));

  const linesOf = (repository: Repository): Line[] => {
    const { main, others } = repository;
    const isOpen = folds[main.key] ?? repository === open?.repository;
    const under = (isOpen ? others : []).map((place): Line => ({ kind: "folder", key: place.key, isOpen, place }));
    return [{ kind: "repository", key: main.key, isOpen, repository }, ...under];
  };
  const lines = [...OPEN_GROUPS, ...FOLDED_GROUPS].flatMap((key): Line[] => {
    const members = groups.get(key);
    if (!members) return [];
    const isOpen = folds[key] ?? OPEN_GROUPS.includes(key);
    // A folded group still shows the project that is open.
    const shown = isOpen ? members : members.filter((member) => member === open?.repository);
    return [{ kind: "group", key, isOpen, count: members.length }, ...shown.flatMap(linesOf)];
  });

  return (
    <VirtualList
      label="Memory folders"
      items={lines}
      keyOf={({ key }) => key}
      rowHeight={28}
      current={lines.findIndex(({ key }) => key === open?.place.key)}
      className="mt-3 min-h-40! flex-1 px-2 pb-2"
    >
      {(line) => {
        const current = line.key === open?.place.key;
        if (line.kind === "group") return <Group name={line.key} count={line.count} isOpen={line.isOpen} />;
        if (line.kind === "folder") return <FolderItem place={line.place} current={current} />;
        return <RepositoryItem repository={line.repository} isOpen={line.isOpen} current={current} />;
      }}
    </VirtualList>
  );
}
