import * as z from "zod";
import { CLASH_CHOICES } from "@/lib/changes/merge/merge";
import { completeDirectory } from "@/lib/disk/stranded/complete-directory";
import { findStranded, sharedSlugs } from "@/lib/disk/stranded/find-stranded";
import { setIgnored } from "@/lib/disk/stranded/ignored";
import { sharedFolders } from "@/lib/disk/stranded/share";
import { deleteFolders } from "@/lib/disk/stranded/take-out";
import { getFolder } from "@/lib/memory/lookup";
import { call, intent, planned } from "@/lib/server/define";
import { proposeEndSharing, proposeReconnect } from "@/lib/server/recovery/proposals";
import { bestMatches, contentsView, projectsFor, strandedFolders } from "@/lib/server/recovery/stranded";

const folderId = z.string();
const folderIds = z.array(folderId).min(1);

export const calls = {
  stranded: call(z.object({}), (_, { workspace, model }) => ({
    folders: findStranded(workspace),
    sharedSlugs: sharedSlugs(model),
    shared: sharedFolders(model),
  })),

  strandedContents: call(z.object({ folderId }), (input, { model }) => contentsView(getFolder(model, input.folderId))),

  suggestProjects: call(z.object({ folderId }), (input, dashboard) => projectsFor(dashboard, input.folderId)),

  bestMatches: call(z.object({}), (_, dashboard) => bestMatches(dashboard)),

  completeDirectory: call(z.object({ typed: z.string().max(4096) }), ({ typed }, { env }) =>
    completeDirectory(typed, env.home),
  ),

  ignoreFolders: call(
    z.object({ folderIds, ignored: z.boolean() }),
    (input, { workspace, model }) => {
      const paths = input.folderIds.map((id) => getFolder(model, id).path);
      setIgnored(workspace.state, paths, input.ignored);
    },
    { writes: true },
  ),
};

export const intents = {
  reconnect: intent(
    z.object({
      folderId,
      to: z.string().max(4096),
      copy: z.boolean().optional(),
      share: z.boolean().optional(),
      replacePath: z.boolean().optional(),
      choices: z.record(z.string(), z.enum(CLASH_CHOICES)).optional(),
    }),
    (input, dashboard) => proposeReconnect(dashboard, input),
  ),

  endSharing: intent(z.object({ folderId }), (input, dashboard) => proposeEndSharing(dashboard, input.folderId)),

  deleteFolders: planned(
    z.object({ folderIds }),
    (plan, input, dashboard) =>
      deleteFolders(
        plan,
        strandedFolders(dashboard, input.folderIds).map(({ folder }) => folder),
      ),
    { confirm: true },
  ),
};
