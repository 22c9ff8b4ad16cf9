import { join } from "node:path";
import { fieldValue, readFrontmatter } from "@/lib/memory/frontmatter";
import type { AgentScope } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { listDir, selfAndParents } from "./look";
import { checkoutRoot } from "./repository";
import type { Scan } from "./scan";
import type { Place } from "./settings";

export interface AgentDefinition {
  name: string;
  /** The name of its memory folder. */
  folderName: string;
  /** Null when it keeps no memory. */
  scope: AgentScope | null;
  file: string;
}

/** The directory that holds one folder per agent of a scope. */
export function agentMemoryRoot(scope: AgentScope, configDir: string, workDir: string): string {
  if (scope === "user") return join(configDir, "agent-memory");
  return join(workDir, ".claude", scope === "local" ? "agent-memory-local" : "agent-memory");
}

/** The agents that Claude knows in `place`, the strongest definition of each name; with no place, the user's own. */
export function readAgents(scan: Scan, configDir: string, place: Place | null): AgentDefinition[] {
  const top = place && (checkoutRoot(place.dir) ?? place.dir);
  const dirs = place && top ? [...selfAndParents(place.dir).filter((dir) => isInside(top, dir)), place.root] : [];
  const byName = new Map<string, AgentDefinition>();
  const queue = [...dirs.map((dir) => join(dir, ".claude", "agents")), join(configDir, "agents")];
  for (const file of queue.flatMap((dir) => markdownUnder(dir))) {
    const frontmatter = readFrontmatter(scan.file(file)?.text ?? "");
    const [name, memory] = [fieldValue(frontmatter, "name"), fieldValue(frontmatter, "memory")];
    if (!name || byName.has(name)) continue;
    const scope = memory === "user" || memory === "project" || memory === "local" ? memory : null;
    byName.set(name, { name, folderName: name.replace(/[^\w-]/g, "-"), scope, file });
  }
  return [...byName.values()];
}

const markdownUnder = (dir: string): string[] =>
  listDir(dir).flatMap((entry) => {
    const path = join(dir, entry.name);
    return entry.isDirectory() ? markdownUnder(path) : entry.name.endsWith(".md") ? [path] : [];
  });
