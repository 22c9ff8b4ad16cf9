import { basename } from "node:path";
import { placesOfAgent, readAgents } from "@/lib/disk/client/agents";
import type { Scan } from "@/lib/disk/model/scan";
import { clientSlug, isSamePath } from "@/lib/disk/system/system";
import { slugStyle } from "@/lib/memory/client/slug";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, Model, Project } from "@/lib/memory/model";
import { isRespelling } from "./respelling";

export type Cause =
  | "gone"
  | "unknown"
  | "sub-folder"
  | "twin"
  | "shadowed"
  | "setting-gone"
  | "plain-name"
  | "no-project"
  | "agent-elsewhere"
  | "agent-unused";

export interface Diagnosis {
  cause: Cause;
  evidence: string[];
  /** The project directory that it belongs to, where the cause tells. */
  belongsTo?: string;
  /** No definition of that name was found, as opposed to one with another scope. */
  isUndefinedAgent?: boolean;
}

export const liveProjects = (model: Model) =>
  model.projects.filter((project): project is Project & { root: string } => !project.leftover && !!project.root);

/** Why Claude no longer loads a folder; null if it does. */
export function diagnose(scan: Scan, model: Model, folder: Folder): Diagnosis | null {
  if (model.configDirs.some(({ strayFolderId }) => strayFolderId === folder.id)) {
    return { cause: "no-project", evidence: ["Claude Code has no global memory, and never reads this folder."] };
  }
  const project = findProject(model, folder.projectId);
  if (folder.agent) return diagnoseAgent(scan, model, folder, project);
  if (folder.kind === "redirected") return diagnoseRedirected(model, folder, project);
  if (folder.kind !== "project" || !project || project.loadsFolderId === folder.id) return null;
  if (folder.alsoUsedBy.length) return null;

  const { path, root, status, evidence, settings, slugDirs } = project;
  const slug = basename(slugDirs[0] ?? "");
  if (root && !project.leftover) {
    if (!settings.redirect) {
      const why = `It is named after another spelling of ${root} than the one that Claude usually makes.`;
      return { cause: "twin", evidence: [why], belongsTo: root };
    }
    const { file, dir } = settings.redirect;
    return {
      cause: "shadowed",
      evidence: [`${file} sets autoMemoryDirectory, so Claude loads ${dir}.`],
      belongsTo: root,
    };
  }
  if (!slugStyle(slug)) {
    const why = `Claude Code names these folders after a project's whole path, so it never looks in "${slug}" unless CLAUDE_CODE_PROJECT_DIR_NAME says so.`;
    return { cause: "plain-name", evidence: [why, ...evidence], belongsTo: root ?? undefined };
  }
  if (root && path !== root) {
    const why = `It is keyed on ${path}. Claude now keys the memory for that directory on ${root}.`;
    return { cause: "sub-folder", evidence: [why, ...evidence], belongsTo: root };
  }
  const twin = root ?? liveProjects(model).find((live) => isRespelling(slug, live.root, model.home))?.root;
  if (twin) {
    const why = `It is named ${slug}. For ${twin}, Claude uses ${clientSlug(twin)}.`;
    return { cause: "twin", evidence: [why, ...evidence], belongsTo: twin };
  }
  return { cause: status === "missing" ? "gone" : "unknown", evidence };
}

function diagnoseRedirected(model: Model, folder: Folder, project: Project | undefined): Diagnosis | null {
  const isNamed = [...model.projects, ...model.configDirs].some(({ settings }) =>
    folder.aliases.includes(settings.redirect?.dir ?? ""),
  );
  if (isNamed) return null;
  if (!project) {
    const why = `It is the synced folder of ${folder.name}, whose directory has moved or gone. The setting moves with the directory, so Claude still loads this wherever that is now.`;
    return { cause: "unknown", evidence: [why] };
  }
  const why = `It was the synced folder of ${folder.name}, and no autoMemoryDirectory names it now. A fresh clone lacks that setting: to go on syncing, choose the project again under Backup and sync.`;
  return { cause: "setting-gone", evidence: [why], belongsTo: project?.root ?? undefined };
}

function diagnoseAgent(scan: Scan, model: Model, folder: Folder, project: Project | undefined): Diagnosis | null {
  const { agent, configDir } = folder;
  if (!agent || !configDir) return null;
  const root = project?.root ?? undefined;
  const definitions = placesOfAgent(model, folder)
    .flatMap((place) => readAgents(scan, configDir, place))
    .filter(({ folderName }) => isSamePath(folderName, agent.name));

  if (!definitions.some(({ scope }) => scope === agent.scope)) {
    const [other] = definitions;
    const evidence = other
      ? [
          `${other.file} ${other.scope ? `has "memory: ${other.scope}"` : "gives it no memory"}; this folder is for "memory: ${agent.scope}".`,
        ]
      : [
          `No agent named "${agent.name}" is defined, nor by a plugin that is on. One that --agents defines cannot be seen from here.`,
        ];
    return { cause: "agent-unused", evidence, belongsTo: other?.scope ? root : undefined, isUndefinedAgent: !other };
  }
  if (!root || agent.workDir === root) return null;
  const why = `Agent memory follows the working directory: this loads only when Claude starts in ${agent.workDir}.`;
  return { cause: "agent-elsewhere", evidence: [why], belongsTo: root };
}
