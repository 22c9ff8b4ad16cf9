import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { listDir } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";

/** The built command that is running, without its pages. */
export function commandFiles(): [path: string, bytes: Buffer][] {
  const dist = dirname(fileURLToPath(import.meta.url));
  const paths = ["", "hook/"].flatMap((dir) =>
    listDir(join(dist, dir)).flatMap(({ name }) => (/\.(?:cjs|txt)$/.test(name) ? dir + name : [])),
  );
  if (!paths.includes("bin.cjs")) {
    throw new UserError("not-found", "The plugin is a copy of the built command, and this one runs from source.");
  }
  return paths.sort().map((path) => [path, readFileSync(join(dist, path))]);
}
