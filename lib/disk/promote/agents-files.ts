import { basename, join } from "node:path";
import { workDirOf } from "@/lib/disk/client/context";
import { readInstructions } from "@/lib/disk/client/instructions";
import { readSettings } from "@/lib/disk/client/settings";
import { listDir, lstatOf } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { reachesClaude } from "@/lib/memory/client/what-loads";
import type { Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";

const MOST_DIRS = 2000;
const MOST_DEPTH = 4;
const NOT_SOURCE = /^(?:\..*|node_modules|vendor|target|dist|build|venv)$/;

/** Directories below `top` that hold an AGENTS.md, nearest first, as far as a quick look goes. */
function holdersBelow(top: string): string[] {
  const queue = [{ dir: top, depth: 0 }];
  for (const { dir, depth } of queue) {
    if (depth === MOST_DEPTH || queue.length > MOST_DIRS) break;
    for (const entry of listDir(dir)) {
      if (entry.isDirectory() && !NOT_SOURCE.test(entry.name))
        queue.push({ dir: join(dir, entry.name), depth: depth + 1 });
    }
  }
  return queue.map(({ dir }) => dir).filter((dir) => agentsFilesIn(dir).length);
}

export const agentsFilesIn = (dir: string) =>
  [join(dir, "AGENTS.md"), join(dir, ".claude", "AGENTS.md")].filter((file) => lstatOf(file));

/** Each AGENTS.md that loads today for want of a CLAUDE.md, with Claude started in `top` or below. One there ends that. */
export function agentsFilesAtRisk(scan: Scan, model: Model, configDir: string, top: string): string[] {
  return scan.once(`agents at risk ${top}`, () => {
    const known = model.projects.flatMap(({ root, workDirs }) => (root ? [root, ...workDirs] : []));
    const dirs = new Set([top, ...known.filter((dir) => isInside(top, dir)), ...holdersBelow(top)]);
    const loaded = [...dirs].flatMap((dir) => {
      const place = workDirOf(dir);
      return readInstructions(scan, configDir, place, readSettings(scan, configDir, place).excludes).instructions;
    });
    const standIns = loaded.filter(
      (one) => reachesClaude(one) && basename(one.file) === "AGENTS.md" && ["project", "parent"].includes(one.scope),
    );
    return [...new Set(standIns.map(({ file }) => file))];
  });
}
