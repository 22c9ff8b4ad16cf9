import { join } from "node:path";
import type { Surroundings } from "@/lib/audit/rule";
import { lstatOf } from "./look";

/** What the checks may know of this machine. Each path is looked up once. */
export function surroundingsNow(opened: Surroundings["opened"]): Surroundings {
  const known = new Map<string, Map<string, boolean>>();
  const exists = (dir: string, path: string) => {
    const inDir = known.get(dir) ?? new Map<string, boolean>();
    if (!inDir.has(path)) known.set(dir, inDir.set(path, lstatOf(join(dir, path)) !== undefined));
    return inDir.get(path) === true;
  };
  return { now: Date.now(), exists, opened };
}
