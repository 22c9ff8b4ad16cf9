import { namesApart } from "@/lib/memory/project/names";
import type { FolderView, ProjectView } from "@/lib/server/browse/views";

interface Views {
  projects: Map<string, ProjectView>;
  folders: Map<string, FolderView>;
}

function renamed<View extends { name: string }>(views: Map<string, View>, nameOf: (view: View) => string | undefined) {
  const changed = [...views].flatMap(([id, view]) => {
    const name = nameOf(view);
    return name ? [[id, { ...view, name }] as const] : [];
  });
  return changed.length ? new Map([...views, ...changed]) : views;
}

/** Gives namesakes names that tell them apart. It is done as the views arrive, so that no page can show the bare name. */
export function toldApart({ projects, folders }: Views): Views {
  const unowned = [...folders.values()].filter(({ projectId, agent }) => !projectId && !agent);
  const names = namesApart([
    ...projects.values(),
    ...unowned.map(({ id, name, path }) => ({ id, name, displayPath: path })),
  ]);
  return {
    projects: renamed(projects, ({ id }) => names.get(id)),
    folders: renamed(folders, ({ id, projectId, agent }) => (agent ? undefined : names.get(projectId ?? id))),
  };
}
