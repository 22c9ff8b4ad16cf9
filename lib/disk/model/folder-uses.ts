import { agentOfFolder, placesOfAgent } from "@/lib/disk/client/agents";
import { readSettings } from "@/lib/disk/client/settings";
import { loadedIn, reachesClaude } from "@/lib/memory/client/what-loads";
import { findProject } from "@/lib/memory/lookup";
import type { Delivery, Folder, FolderUse, Model } from "@/lib/memory/model";
import type { Scan } from "./scan";

/** Where projects differ, the first of these that any of them gives. */
const PRECEDENCE: Delivery[] = ["memory", "imported", "silenced", "memory-off"];

/** Sums up `whatLoads` over every project, to tell how each folder gets to Claude, if it does. */
export function folderUses(scan: Scan, model: Model): (folder: Folder) => FolderUse {
  const deliveries = new Map<string, Set<Delivery>>();
  const loadedFiles = new Set(
    model.configDirs.flatMap((dir) => dir.instructions.filter(reachesClaude)).map(({ realFile }) => realFile),
  );
  for (const project of model.projects) {
    const loaded = loadedIn(model, project);
    for (const { realFile } of loaded.instructions) loadedFiles.add(realFile);
    for (const { folder, delivery } of loaded.memories) {
      deliveries.set(folder.id, (deliveries.get(folder.id) ?? new Set()).add(delivery));
    }
  }

  return (folder) => {
    const delivery = PRECEDENCE.find((one) => deliveries.get(folder.id)?.has(one));
    if (delivery === "memory") return delivery;
    if (folder.index && loadedFiles.has(folder.index.realFile)) return "imported";
    if (folder.agent) return agentUse(scan, model, folder);
    if (delivery) return delivery;
    if (folder.kind === "custom") return "on-request";
    const owners = [folder.projectId, ...folder.alsoUsedBy].map((id) => findProject(model, id));
    // With no project, it is the folder that the user's own settings name.
    return owners.some((owner) => !owner || owner.status === "unknown") ? "unknown" : "unused";
  };
}

function agentUse(scan: Scan, model: Model, folder: Folder): FolderUse {
  const { agent, configDir } = folder;
  if (!agent || !configDir) return "unknown";
  let use: FolderUse = "no-agent";
  for (const place of placesOfAgent(model, folder)) {
    if (!agentOfFolder(scan, configDir, place, agent)) continue;
    if (!readSettings(scan, configDir, place).disabledBy) return "memory";
    use = "memory-off";
  }
  return use;
}
