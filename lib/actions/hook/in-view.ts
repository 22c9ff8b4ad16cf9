import type { Finding } from "@/lib/audit/finding";
import type { FolderInView } from "@/lib/audit/hook/one-folder";
import type { Environment } from "@/lib/disk/environment";
import { pathProbe } from "@/lib/disk/files/look";
import type { MemoryDir } from "@/lib/disk/hook/memory-dirs";
import { OneProject } from "@/lib/disk/hook/one-project";
import { readFolder } from "@/lib/disk/model/read-folder";
import { checkoutRoot } from "@/lib/disk/repository";
import { oneLine } from "@/lib/memory/text/words";
import type { HookEvent } from "./event";

/** Reads one folder and the project's instruction files, and nothing else of the home. Null when it is no memory. */
export function readInView({ startDir }: HookEvent, env: Environment, memory: MemoryDir): FolderInView | null {
  const project = new OneProject(env, memory.configDir, startDir);
  const source = project.sourceOf(memory);
  if (!source) return null;
  const exists = pathProbe();
  // Of another project's folder, and of an agent's that every project shares, the repository is not known.
  const isOwn = source.projectId !== null;
  const context = {
    instructions: project.instructions(isOwn),
    inRepository: (path: string) => (isOwn ? exists(project.root, path) : null),
    opened: () => null,
  };
  return { folder: readFolder(source), context };
}

/** Less those that the folder's repository has turned off. */
export async function stillOn({ folder }: FolderInView, findings: Finding[]): Promise<Finding[]> {
  if (!findings.length || !checkoutRoot(folder.path)) return findings;
  const { TurnedOff } = await import("@/lib/actions/audit/turned-off");
  return new TurnedOff().leaveOut({ home: "", configDirs: [], projects: [], folders: [folder] }, findings);
}

export const describe = ({ path, file, line, message }: Finding) =>
  oneLine(`${path ?? file}${line ? `:${line}` : ""}: ${message}`);
