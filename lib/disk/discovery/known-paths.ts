import { basename, dirname, join } from "node:path";
import { statOf } from "@/lib/disk/files/look";
import { readBytes } from "@/lib/disk/files/read-file";
import { isWindowsPath } from "@/lib/memory/paths";
import { decode } from "@/lib/memory/text/text";

const LARGEST = 128 * 1024 * 1024;

/** Where the client's `.claude.json` for a config directory may be. */
export const claudeJsonFiles = (configDir: string) => [
  join(configDir, ".claude.json"),
  ...(basename(configDir) === ".claude" ? [join(dirname(configDir), ".claude.json")] : []),
];

/** The keys of `projects` in `.claude.json`. The file also holds account data, none of which leaves this function. */
export function knownPaths(configDir: string): string[] {
  return claudeJsonFiles(configDir).flatMap((file) => {
    try {
      const stats = statOf(file);
      const projects = stats && JSON.parse(decode(readBytes(file, stats, LARGEST))?.text ?? "").projects;
      // On Windows the client writes these keys with forward slashes.
      return Object.keys(projects ?? {}).map((path) => (isWindowsPath(path) ? path.replaceAll("/", "\\") : path));
    } catch {
      return [];
    }
  });
}
