import * as z from "zod";
import { CLASH_CHOICES } from "@/lib/changes/merge/merge";
import { placeOf } from "@/lib/disk/context";
import { isDirectory } from "@/lib/disk/look";
import { completeDirectory, typedDirectory } from "@/lib/disk/stranded/complete-directory";
import { contentsOf } from "@/lib/disk/stranded/contents";
import { destinationFor } from "@/lib/disk/stranded/destination";
import { findStranded, sharedSlugs } from "@/lib/disk/stranded/find-stranded";
import { setIgnored } from "@/lib/disk/stranded/ignored";
import { type Reconnection, reconnect } from "@/lib/disk/stranded/reconnect";
import { suggestProjects } from "@/lib/disk/stranded/suggest";
import { deleteFolders } from "@/lib/disk/stranded/take-out";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import { shorten } from "@/lib/memory/words";
import type { Dashboard } from "@/lib/server/dashboard";
import { call, intent, planned } from "@/lib/server/define";
import { reconnectionView } from "@/lib/server/recovery/reconnection-view";

const folderId = z.string();
const folderIds = z.array(folderId).min(1);

/** Checked again for each action, since a project may have come back since the page was drawn. */
function strandedFolders({ workspace, model }: Dashboard, ids: string[]) {
  const all = findStranded(workspace);
  return [...new Set(ids)].map((id) => {
    const [folder, stranded] = [getFolder(model, id), all.find((item) => item.folderId === id)];
    if (!stranded) throw new UserError("conflict", `Claude loads ${folder.path}, so it is not lost.`);
    if (stranded.doubt && ids.length > 1) {
      throw new UserError("forbidden", `${folder.path} cannot be part of a bulk action. ${stranded.doubt}`);
    }
    return { folder, stranded };
  });
}

export const calls = {
  stranded: call(z.object({}), (_, { workspace, model }) => ({
    folders: findStranded(workspace),
    sharedSlugs: sharedSlugs(model),
  })),

  strandedContents: call(z.object({ folderId }), (input, { model }) => {
    const folder = getFolder(model, input.folderId);
    return { index: folder.index && shorten(folder.index.text, 3000), files: contentsOf(folder).files.slice(0, 100) };
  }),

  suggestProjects: call(z.object({ folderId }), async (input, dashboard) => {
    const [found] = strandedFolders(dashboard, [input.folderId]);
    return found ? suggestProjects(dashboard.model, found.folder, found.stranded) : [];
  }),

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
      replacePath: z.boolean().optional(),
      choices: z.record(z.string(), z.enum(CLASH_CHOICES)).optional(),
    }),
    (input, { workspace, env }) => {
      const dir = typedDirectory(input.to, env.home);
      if (!isDirectory(dir)) throw new UserError("not-found", `${dir} is not a directory.`);
      const source = getFolder(workspace.model, input.folderId);
      const destination = destinationFor(workspace, source, placeOf(dir));
      let done: Reconnection = { merge: null, oldPath: null };
      const plan = workspace.plan((builder) => {
        done = reconnect(builder, source, destination, input);
        return `${input.copy ? "Copy" : "Move"} the memory of ${source.name} to ${destination.folder.name}`;
      });
      return { plan, confirm: true, result: reconnectionView(source, destination.folder, done) };
    },
  ),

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
