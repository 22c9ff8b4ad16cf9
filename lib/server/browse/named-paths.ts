import type { Environment } from "@/lib/disk/environment";
import { openInEditor } from "@/lib/disk/system/open-in-editor";
import { TRUSTED } from "@/lib/disk/trust";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { allFiles } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";

// A page names a path here, so each acts only on one that the model already holds.

export function openKnownFile(model: Model, file: string, env: Environment): Promise<void> {
  const known = allFiles(model).find((candidate) => candidate.file === file && !candidate.untrustedTarget);
  if (!known) throw new UserError("not-found", `${file} is not a note, an index or an instruction file.`);
  return openInEditor(known.file, env.variables);
}

export function trustPath(workspace: Workspace, path: string): void {
  const { model } = workspace;
  const isWaiting =
    model.folders.some((folder) => !folder.trusted && folder.path === path) ||
    allFiles(model).some(({ untrustedTarget }) => untrustedTarget === path);
  if (!isWaiting) throw new UserError("not-found", `Nothing points to ${path}.`);
  workspace.state.update(TRUSTED, (paths) => [...paths, path]);
  workspace.rescan();
}
