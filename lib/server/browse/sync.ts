import type { Outline } from "@/lib/disk/model/read-model";
import type { Model } from "@/lib/memory/model";
import type { Dashboard } from "@/lib/server/dashboard";
import { folderView, projectView } from "./views";

/** What every page knows of this launch. */
function aboutView({ workspace, env, about }: Dashboard, { home, configDirs }: Model) {
  const stateProblem = workspace.state.problem;
  return {
    ...about,
    home,
    configDirs: configDirs.map(({ path, problem }) => ({ path, problem })),
    stateDir: env.stateDir,
    readOnly: env.readOnly || stateProblem !== null,
    transcripts: env.transcripts,
    notices: [...new Set([...workspace.notices, ...(stateProblem ? [stateProblem] : [])])],
  };
}

/** What changed since a page's cursor. */
export async function syncPage(dashboard: Dashboard, cursor: string | null, rescan: boolean) {
  const { workspace, replica } = dashboard;
  if (rescan) await workspace.rescanInSlices();
  return { ...(await replica.since(() => workspace.model, cursor)), about: aboutView(dashboard, workspace.model) };
}

/** Enough for the sidebar, while the notes are still being read. */
export function outlinePage(dashboard: Dashboard, { withoutNotes, noteCounts }: Outline) {
  return {
    about: aboutView(dashboard, withoutNotes),
    projects: withoutNotes.projects.map(projectView),
    folders: withoutNotes.folders.map((folder) => ({
      ...folderView(folder),
      noteCount: noteCounts.get(folder.id) ?? 0,
      lastChangeMs: null,
    })),
  };
}
export type OutlinePage = ReturnType<typeof outlinePage>;
