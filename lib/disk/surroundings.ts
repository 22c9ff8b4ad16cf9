import { join } from "node:path";
import type { Surroundings } from "@/lib/audit/rule";
import { lstatOf } from "./look";

/** What the checks may know of this machine. Each path is looked up once. */
export function surroundingsNow(opened: Surroundings["opened"]): Surroundings {
  const known = new Map<string, boolean>();
  const exists = (dir: string, path: string) => {
    const key = `${dir}\0${path}`;
    if (!known.has(key)) known.set(key, lstatOf(join(dir, path)) !== undefined);
    return known.get(key) === true;
  };
  return { now: Date.now(), exists, opened };
}
