import { localMoment } from "@/lib/memory/text/dates";
import type { Delta } from "@/lib/server/browse/replica";
import type { OutlinePage } from "@/lib/server/browse/sync";
import type { FolderView, ProjectView, Row } from "@/lib/server/browse/views";
import type { CallOutput } from "./api";
import { toldApart } from "./names";
import { createStore } from "./store";

type Sync = CallOutput<"sync">;

/** This tab's copy of what is on disk, without the files' text. A map keeps its identity until it changes. */
export interface Memory {
  cursor: string;
  about: Sync["about"];
  projects: Map<string, ProjectView>;
  folders: Map<string, FolderView>;
  rows: Map<string, Row>;
  /** True while the server is still reading the notes. There are no rows yet, and only the sidebar is drawn. */
  isOutline?: true;
}

export const memoryStore = createStore<Memory | null>(null);

/** The shell draws no page before the first whole answer, so pages can count on it. */
export const useMemory = () => memoryStore.useValue() as Memory;

export const useReadOnly = () => useMemory().about.readOnly;

function patched<View>(old: Map<string, View> | undefined, delta: Delta<View>, keyOf: (view: View) => string) {
  if (old && !delta.changed.length && !delta.removed.length) return old;
  const views = new Map(old);
  for (const key of delta.removed) views.delete(key);
  for (const view of delta.changed) views.set(keyOf(view), view);
  return views;
}

/** Projects and folders under the names that the server gave. */
let received: Pick<Memory, "projects" | "folders"> | undefined;

export function absorb({ cursor, whole, about, projects, folders, rows }: Sync): void {
  const old = whole ? null : memoryStore.get();
  if (old?.cursor === cursor && JSON.stringify(old.about) === JSON.stringify(about)) return;
  // Once here, so that filters, the timeline and ages all put a date with no time on its own day.
  for (const row of rows.changed) row.dateMs = localMoment(row.dateMs);
  const before = old ? received : undefined;
  received = {
    projects: patched(before?.projects, projects, ({ id }) => id),
    folders: patched(before?.folders, folders, ({ id }) => id),
  };
  const isSame = old && received.projects === before?.projects && received.folders === before.folders;
  memoryStore.set({
    ...(isSame ? { projects: old.projects, folders: old.folders } : toldApart(received)),
    cursor,
    about,
    rows: patched(old?.rows, rows, ({ key }) => key),
  });
}

export function absorbOutline({ about, projects, folders }: OutlinePage): void {
  if (memoryStore.get()) return;
  memoryStore.set({
    cursor: "",
    about,
    ...toldApart({
      projects: new Map(projects.map((view) => [view.id, view])),
      folders: new Map(folders.map((view) => [view.id, view])),
    }),
    rows: new Map(),
    isOutline: true,
  });
}
