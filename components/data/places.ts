import { plural } from "@/lib/memory/text/words";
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
  group: "Projects" | "Agents" | "Other folders" | "No memory yet";
}

export const isEmpty = (folder: FolderView) =>
  !folder.noteCount && !folder.archivedCount && !folder.budget?.lines && !folder.problems.length;

export function lostEntriesOf({ lostEntries, cutColumn }: FolderView): string {
  const never = plural(lostEntries - Number(cutColumn > 0), "entry never loads", "entries never load");
  if (!cutColumn) return never;
  return lostEntries > 1 ? `1 line loads in part, and ${never}` : "1 line loads in part";
}

function placeOf(folder: FolderView, project: ProjectView | undefined): Place {
  const isGuest = project && project.id !== folder.projectId;
  const isUnused = project?.loadsFolderId && project.loadsFolderId !== folder.id;
  const agentOf = project ? `agent of ${project.name}` : "agent";
  return {
    key: `${folder.id}:${project?.id}`,
    name: isGuest ? project.name : folder.name,
    detail: folder.agent ? agentOf : isGuest ? "shared" : isUnused ? "not loaded" : null,
    href: folderHref(folder.id, { project: isGuest ? project.id : null }),
    folder,
    project,
    group: isEmpty(folder) ? "No memory yet" : folder.agent ? "Agents" : project ? "Projects" : "Other folders",
  };
}

const byName = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export const placesOf = memoize(({ folders, projects }: Memory): Place[] =>
  [...folders.values()]
    .flatMap((folder) => [folder.projectId, ...folder.alsoUsedBy].map((id) => placeOf(folder, projects.get(id ?? ""))))
    .filter(({ folder, project }) => !isEmpty(folder) || !project || project.loadsFolderId === folder.id)
    .sort((a, b) => byName.compare(a.name, b.name)),
);

/** "shop", or "reviewer (agent of shop)". */
export function folderLabel({ projects }: Memory, folder: FolderView): string {
  const { name, detail } = placeOf(folder, projects.get(folder.projectId ?? ""));
  return detail ? `${name} (${detail})` : name;
}

const grouped = memoize((rows: Memory["rows"]) => {
  const groups = new Map<string, Row[]>();
  for (const row of rows.values()) {
    if (!groups.get(row.folderId)?.push(row)) groups.set(row.folderId, [row]);
  }
  return groups;
});
const NO_ROWS: Row[] = [];
const listed = memoize((rows: Memory["rows"]) => [...rows.values()]);

export const rowsIn = ({ rows }: Memory, folderId: string) => grouped(rows).get(folderId) ?? NO_ROWS;
export const allRows = ({ rows }: Memory) => listed(rows);
