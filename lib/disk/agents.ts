import { join } from "node:path";
import { clientData } from "@/lib/memory/client/client-fields";
import { LIMITS } from "@/lib/memory/limits";
import type { AgentScope } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { isDirectory, listDir, realPath, selfAndParents } from "./look";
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
  const top = place && checkoutRoot(place.dir);
  const dirs = place ? [...selfAndParents(place.dir).filter((dir) => !top || isInside(top, dir)), place.root] : [];
  const byName = new Map<string, AgentDefinition>();
  const queue = [...dirs.map((dir) => join(dir, ".claude", "agents")), join(configDir, "agents")];
  for (const file of queue.flatMap((dir) => markdownUnder(dir))) {
    const { name, description, memory } = clientData(scan.file(file)?.text ?? "");
    if (typeof name !== "string" || !description || byName.has(name)) continue;
    const scope = memory === "user" || memory === "project" || memory === "local" ? memory : null;
    byName.set(name, { name, folderName: name.replace(/[^\w-]/g, "-"), scope, file });
  }
  return [...byName.values()];
}

function markdownUnder(dir: string, visited = new Set<string>()): string[] {
  const real = realPath(dir);
  if (visited.has(real) || visited.size > LIMITS.filesPerFolder) return [];
  visited.add(real);
  return listDir(dir).flatMap(({ name }) => {
    const path = join(dir, name);
    if (isDirectory(path)) return markdownUnder(path, visited);
    return name.endsWith(".md") ? [path] : [];
  });
}
