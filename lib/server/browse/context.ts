import { agentOfFolder } from "@/lib/disk/client/agents";
import { readContext } from "@/lib/disk/client/context";
import { startScan } from "@/lib/disk/model/read-model";
import type { Workspace } from "@/lib/disk/workspace";
import type { Instruction } from "@/lib/memory/client/what-loads";
import { UserError } from "@/lib/memory/errors";
import { findFolder, getProject, instructionFiles } from "@/lib/memory/lookup";
import { sizeOf } from "./details";

interface Asked {
  projectId: string;
  /** The folder that the page shows. An agent's folder asks what that agent loads. */
  folderId?: string;
  /** One of the directories in which Claude ran for the project. */
  dir?: string | null;
}

/** What the `context` command would say, for the What loads page. */
export function contextDetail({ env, state, model }: Workspace, asked: Asked) {
  const project = getProject(model, asked.projectId);
  const { configDir, root, path } = project;
  if (!root || !path)
    throw new UserError("not-found", `Claude cannot start in ${project.displayPath}: it is not here.`);
  const owner = findFolder(model, asked.folderId ?? null)?.agent;
  const dirs = owner?.workDir ? [owner.workDir] : [path, ...project.workDirs];
  const dir = dirs.find((known) => known === asked.dir) ?? dirs[0] ?? path;

  const scan = startScan(env, state, model);
  const agent = owner ? agentOfFolder(scan, configDir, { dir, root }, owner)?.name : undefined;
  // A folder that CLAUDE_CODE_PROJECT_DIR_NAME named cannot be worked out from the directory.
  const projectFolder = project.leftover ? findFolder(model, project.loadsFolderId) : undefined;
  const { settings, instructions, skipped, memories } = readContext(scan, configDir, dir, {
    agent,
    projectFolder,
    model,
  });

  const view = ({ file, scope, importedBy, needsApproval, problem, text, isSetting }: Instruction) => ({
    file,
    scope,
    importedBy,
    needsApproval,
    problem,
    opens: !isSetting && instructionFiles(model).has(file),
    ...sizeOf(text),
  });
  return {
    dir,
    dirs,
    /** The agent whose folder was asked about; null if none is defined for it. */
    agent: agent ?? null,
    settings,
    instructions: instructions.map(view),
    skipped: skipped.map(view),
    memories: memories.map(({ folder, delivery, text }) => ({
      folderId: folder.id,
      path: folder.aliases[0] ?? folder.path,
      agent: folder.kind === "agent" ? folder.name : null,
      hasIndex: folder.index !== null,
      cutAt: delivery === "memory" ? (folder.index?.load.cutAt ?? null) : null,
      delivery,
      text,
      ...sizeOf(text),
    })),
  };
}
