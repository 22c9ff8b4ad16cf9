import type { Dashboard } from "@/lib/server/dashboard";

/** What changed since a page's cursor, and what every page knows of this launch. */
export function syncPage(dashboard: Dashboard, cursor: string | null, rescan: boolean) {
  const { workspace, env, about, replica } = dashboard;
  if (rescan) workspace.rescan();
  const { home, configDirs } = workspace.model;
  const stateProblem = workspace.state.problem;
  return {
    ...replica.since(workspace.model, cursor),
    about: {
      ...about,
      home,
      configDirs: configDirs.map(({ path, problem }) => ({ path, problem })),
      stateDir: env.stateDir,
      readOnly: env.readOnly || stateProblem !== null,
      transcripts: env.transcripts,
      notices: [...new Set([...workspace.notices, ...(stateProblem ? [stateProblem] : [])])],
    },
  };
}
