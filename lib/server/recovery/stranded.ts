import { contentsOf } from "@/lib/disk/stranded/contents";
import { findStranded } from "@/lib/disk/stranded/find-stranded";
import { suggestProjects } from "@/lib/disk/stranded/suggest";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { shorten } from "@/lib/memory/words";
import type { Dashboard } from "@/lib/server/dashboard";

/** Checked again for each action, since a project may have come back since the page was drawn. */
export function strandedFolders({ workspace, model }: Dashboard, ids: string[]) {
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

export const contentsView = (folder: Folder) => ({
  index: folder.index && shorten(folder.index.text, 3000),
  files: contentsOf(folder).files.slice(0, 100),
});

export async function projectsFor(dashboard: Dashboard, folderId: string) {
  const [found] = strandedFolders(dashboard, [folderId]);
  return found ? suggestProjects(dashboard.model, found.folder, found.stranded) : [];
}
