import { secretsOf, valuesOf } from "@/lib/audit/secrets/secrets";
import { contentsOf } from "@/lib/disk/lost/contents";
import { findLost } from "@/lib/disk/lost/find-lost";
import { suggestProjects } from "@/lib/disk/lost/suggest";
import { startScan } from "@/lib/disk/model/read-model";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { shorten } from "@/lib/memory/text/words";
import type { Dashboard } from "@/lib/server/dashboard";

/** Checked again for each action, since a project may have come back since the page was drawn. */
export function lostFolders({ workspace, model }: Dashboard, ids: string[]) {
  const all = findLost(workspace);
  return [...new Set(ids)].map((id) => {
    const folder = getFolder(model, id);
    const stranded = all.find((item) => item.folderId === id);
    if (!stranded) throw new UserError("conflict", `Claude loads ${folder.path}, so it is not lost.`);
    if (stranded.doubt && ids.length > 1) {
      throw new UserError("forbidden", `${folder.path} cannot be part of a bulk action. ${stranded.doubt}`);
    }
    return { folder, stranded };
  });
}

export const contentsView = async (folder: Folder) => ({
  index: folder.index && shorten(folder.index.text, 3000),
  secrets: folder.index ? valuesOf(await secretsOf(folder.index)) : [],
  files: contentsOf(folder).files.slice(0, 100),
});

export async function projectsFor(dashboard: Dashboard, folderId: string) {
  const [found] = lostFolders(dashboard, [folderId]);
  return found ? suggestProjects(scanOf(dashboard), dashboard.model, found.folder, found.stranded) : [];
}

const scanOf = ({ env, workspace, model }: Dashboard) => startScan(env, workspace.state, model);

/** Each search takes a moment, so rows beyond these are searched for when they are opened. */
const MOST_MATCHED = 50;

/** The likeliest new place of each folder's project, by folder. */
export async function bestMatches(dashboard: Dashboard): Promise<Record<string, string>> {
  const { workspace, model } = dashboard;
  const scan = scanOf(dashboard);
  const matches: Record<string, string> = {};
  const shown = findLost(workspace).filter(({ ignored }) => !ignored);
  for (const stranded of shown.slice(0, MOST_MATCHED)) {
    const [best] = await suggestProjects(scan, model, getFolder(model, stranded.folderId), stranded);
    if (best) matches[stranded.folderId] = best.dir;
  }
  return matches;
}
