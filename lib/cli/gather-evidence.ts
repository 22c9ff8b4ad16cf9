import { listSome } from "@/lib/audit/shared/wording";
import { LIMIT_CAUSES } from "@/lib/disk/git/evidence/checkout";
import { evidenceOf } from "@/lib/disk/git/evidence/evidence";
import type { Workspace } from "@/lib/disk/workspace";
import type { Folder } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { groupBy } from "@/lib/memory/util/group-by";
import { tell } from "./print/terminal";

/** Waits for what git says of these folders' citations, and tells where it could say less than usual. */
export async function gatherEvidence(workspace: Workspace, isWanted?: (folder: Folder) => boolean): Promise<void> {
  const evidence = evidenceOf(workspace);
  const isFirstLook = evidence.revision === 0;
  await evidence.gather(isWanted);
  if (!isFirstLook) return;
  for (const [limit, projects] of groupBy(evidence.limits(), (project) => project.limit)) {
    // A project that is not in git has lost nothing.
    if (limit === "no-history") continue;
    const dirs = listSome(projects.map(({ dir }) => withTilde(dir, workspace.model.home)));
    tell(`Less is known of what the notes of ${dirs} cite, because ${LIMIT_CAUSES[limit]}.`, "yellow");
  }
}
