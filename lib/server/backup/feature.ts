import * as z from "zod";
import { addSource, listSources, removeSource, suggestConfigDirs } from "@/lib/disk/backup/sources";
import { call, intent } from "@/lib/server/define";

const restoring = () => import("./restoring");
const syncing = () => import("@/lib/actions/backup/syncing");

const PATH = z.string().max(4096);
const RESTORE = z.object({
  uploadId: z.string(),
  mappings: z.array(z.object({ from: PATH, to: PATH })).max(1000),
  includeOld: z.boolean().optional(),
  replacePaths: z.boolean().optional(),
  skip: z.array(z.string()).optional(),
  choices: z.record(z.string(), z.enum(["both", "existing", "incoming"])).optional(),
});

export const calls = {
  restorePreview: call(RESTORE, async (request, dashboard) => (await restoring()).previewRestore(dashboard, request)),
  syncOverview: call(z.object({ base: PATH }), async ({ base }, { workspace }) =>
    (await syncing()).syncOverview(workspace, base),
  ),
  addProjectToSync: call(
    z.object({ dir: PATH }),
    async ({ dir }, { workspace }) => (await syncing()).addProject(workspace, dir),
    { writes: true },
  ),
  sources: call(z.object({}), (_, { workspace }) => ({
    sources: listSources(workspace),
    suggested: suggestConfigDirs(workspace),
  })),
  addSource: call(
    z.object({ kind: z.enum(["config", "folder"]), path: PATH }),
    (source, { workspace }) => addSource(workspace, source),
    { writes: true },
  ),
  removeSource: call(z.object({ path: PATH }), ({ path }, { workspace }) => removeSource(workspace, path), {
    writes: true,
  }),
};

export const intents = {
  restoreBackup: intent(RESTORE, async (request, dashboard) => (await restoring()).proposeRestore(dashboard, request)),
  keepInSyncedFolder: intent(
    z.object({ base: PATH, projects: z.array(z.object({ id: z.string(), subFolder: PATH.optional() })).min(1) }),
    async ({ base, projects }, { workspace }) => (await syncing()).proposeSync(workspace, base, projects),
  ),
  leaveSyncedFolder: intent(
    z.object({ projectIds: z.array(z.string()).min(1), keepCopy: z.boolean() }),
    async ({ projectIds, keepCopy }, { workspace }) => (await syncing()).proposeUnsync(workspace, projectIds, keepCopy),
  ),
};
