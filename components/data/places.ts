import { baseName } from "@/lib/memory/paths";
import { DAY_MS } from "@/lib/memory/text/dates";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import type { FolderView, ProjectView, Row } from "@/lib/server/browse/views";
import { folderHref } from "./address";
import type { Memory } from "./memory";

/** A folder as one project sees it. A shared folder is a place for each project that loads it. */
export interface Place {
  key: string;
  name: string;
  /** What tells it from others of its name, such as "agent of shop". */
  detail: string | null;
  href: string;
  folder: FolderView;
  project: ProjectView | undefined;
}

/** A project with all its folders, or a folder that belongs to none. */
export interface Repository {
  /** The folder that Claude loads there, even if it is empty. */
  main: Place;
  /** Its agents' folders, and any of its own that Claude does not load. */
  others: Place[];
  folders: FolderView[];
  noteCount: number;
  lastChangeMs: number;
  group: "Projects" | "Your agents" | "Other folders" | "Dormant" | "Lost" | "No memory yet";
}

const DORMANT_MS = 90 * DAY_MS;
/** The projects that changed last are never dormant, so that a long holiday does not fold them all. */
const ALWAYS_AWAKE = 8;

export const isEmpty = (folder: FolderView) =>
  !folder.noteCount && !folder.archivedCount && !folder.budget?.lines && !folder.problems.length;

/** What the cut costs, or null when it takes no entry, as when only a heading is past it. */
export function lostEntriesOf({ lostEntries, cutColumn }: FolderView): string | null {
  const never = plural(lostEntries - Number(cutColumn > 0), "entry never loads", "entries never load");
  if (!cutColumn) return lostEntries ? never : null;
  return lostEntries > 1 ? `1 line loads in part, and ${never}` : "1 line loads in part";
}

/** What tells an agent's folder from another of that agent in the same project: "local", or a worktree's name. */
export function agentVariant({ folder: { agent }, project }: Pick<Place, "folder" | "project">): string {
  const workDir = agent?.workDir && agent.workDir !== project?.path && baseName(agent.workDir);
  return [agent?.scope === "local" && "local", workDir && `in ${workDir}`].filter(Boolean).join(", ");
}

function placeOf(folder: FolderView, project: ProjectView | undefined): Place {
  const isGuest = project && project.id !== folder.projectId;
  const isUnused = project?.loadsFolderId && project.loadsFolderId !== folder.id;
  const agentOf = [project ? `agent of ${project.name}` : "agent", agentVariant({ folder, project })];
  return {
    key: `${folder.id}:${project?.id}`,
    name: isGuest ? project.name : folder.name,
    detail: folder.agent ? agentOf.filter(Boolean).join(", ") : isGuest ? "shared" : isUnused ? "not loaded" : null,
    href: folderHref(folder.id, { project: isGuest ? project.id : null }),
    folder,
    project,
  };
}

const byName = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export const placesOf = memoize(({ folders, projects }: Memory): Place[] =>
  [...folders.values()]
    .flatMap((folder) => [folder.projectId, ...folder.alsoUsedBy].map((id) => placeOf(folder, projects.get(id ?? ""))))
    .filter(({ folder, project }) => !isEmpty(folder) || !project || project.loadsFolderId === folder.id)
    // "work/api" stands beside "play/api".
    .sort((a, b) => byName.compare(baseName(a.name), baseName(b.name)) || byName.compare(a.name, b.name)),
);

function groupOf({ folder, project }: Place, folders: FolderView[]): Repository["group"] {
  if (folders.every(isEmpty)) return "No memory yet";
  if (!project) return folder.agent ? "Your agents" : "Other folders";
  return project.status === "missing" || (project.leftover && folder.use === "unused") ? "Lost" : "Projects";
}

function repositoryOf(places: [Place, ...Place[]]): Repository {
  const main = places.find(({ folder, project }) => folder.id === project?.loadsFolderId) ?? places[0];
  const folders = places.map(({ folder }) => folder);
  return {
    main,
    others: places.filter((place) => place !== main),
    folders,
    noteCount: folders.reduce((sum, { noteCount }) => sum + noteCount, 0),
    lastChangeMs: Math.max(...folders.map(({ lastChangeMs }) => lastChangeMs ?? 0)),
    group: groupOf(main, folders),
  };
}

/** Sorted by name. */
export const repositoriesOf = memoize((memory: Memory): Repository[] => {
  const places = placesOf(memory);
  const order = new Map(places.map((place, i) => [place, i]));
  const all = [...groupBy(places, ({ project, key }) => project?.id ?? key).values()].map(repositoryOf);
  const latestFirst = all.filter(({ group }) => group === "Projects").sort((a, b) => b.lastChangeMs - a.lastChangeMs);
  for (const repository of latestFirst.slice(ALWAYS_AWAKE)) {
    if (repository.lastChangeMs && Date.now() - repository.lastChangeMs > DORMANT_MS) repository.group = "Dormant";
  }
  return all.sort((a, b) => (order.get(a.main) ?? 0) - (order.get(b.main) ?? 0));
});

/** The place that an address of the project page names, and its repository. */
export function findPlace(memory: Memory, folderId: string | null, projectId: string | null) {
  const folder = memory.folders.get(folderId ?? "");
  if (!folder) return null;
  const project = memory.projects.get(projectId ?? "") ?? memory.projects.get(folder.projectId ?? "");
  const place = placeOf(folder, project);
  const repository = repositoriesOf(memory).find(({ main }) =>
    project ? main.project === project : main.key === place.key,
  );
  return { place, repository: repository ?? repositoryOf([place]) };
}

/** "shop", or "reviewer (agent of shop)". */
export function folderLabel({ projects }: Memory, folder: FolderView): string {
  const { name, detail } = placeOf(folder, projects.get(folder.projectId ?? ""));
  return detail ? `${name} (${detail})` : name;
}

const grouped = memoize((rows: Memory["rows"]) => groupBy(rows.values(), ({ folderId }) => folderId));
const NO_ROWS: Row[] = [];
const listed = memoize((rows: Memory["rows"]) => [...rows.values()]);

export const rowsIn = ({ rows }: Memory, folderId: string): Row[] => grouped(rows).get(folderId) ?? NO_ROWS;
export const allRows = ({ rows }: Memory) => listed(rows);
