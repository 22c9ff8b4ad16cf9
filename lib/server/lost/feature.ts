import * as z from "zod";
import { proposeEndSharing, proposeReconnect } from "@/lib/actions/lost/by-folder";
import { sharedFolders } from "@/lib/actions/lost/share";
import { deleteFolders } from "@/lib/actions/lost/take-out";
import { CLASH_CHOICES } from "@/lib/changes/merge/merge";
import { completeDirectory } from "@/lib/disk/lost/complete-directory";
import { findLost, sharedSlugs } from "@/lib/disk/lost/find-lost";
import { setIgnored } from "@/lib/disk/lost/ignored";
import { getFolder } from "@/lib/memory/lookup";
import { call, intent, planned } from "@/lib/server/define";
import { bestMatches, contentsView, lostFolders, projectsFor } from "./views";

const folderId = z.string();
const folderIds = z.array(folderId).min(1);

export const calls = {
  stranded: call(z.object({}), (_, { workspace, model }) => ({
    folders: findLost(workspace),
    sharedSlugs: sharedSlugs(model),
    shared: sharedFolders(model),
  })),

  lostContents: call(z.object({ folderId }), (input, { model }) => contentsView(getFolder(model, input.folderId))),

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
    (input, { workspace }) => proposeReconnect(workspace, input),
  ),

  endSharing: intent(z.object({ folderId }), (input, { workspace }) => proposeEndSharing(workspace, input.folderId)),

  deleteFolders: planned(
    z.object({ folderIds }),
    (plan, input, dashboard) =>
      deleteFolders(
        plan,
        lostFolders(dashboard, input.folderIds).map(({ folder }) => folder),
      ),
    { confirm: true },
  ),
};
