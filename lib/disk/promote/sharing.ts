import { dirname, join, relative } from "node:path";
import { lstatOf, realPath, selfAndParents } from "@/lib/disk/files/look";
import { isTracked } from "@/lib/disk/repository";
import { isInside } from "@/lib/memory/paths";

const CLOUD_DIR =
  /^(?:Dropbox|OneDrive|Google ?Drive|My Drive|iCloud ?Drive|Mobile Documents|CloudStorage|Nextcloud)\b/i;
const SYNC_MARKERS = [".stfolder", ".dropbox", ".sync"];

/** How a file leaves this machine: through git, or through a sync tool. Null when nothing says that it does. */
export type Sharing = "git" | "sync" | null;

/** `file` is the path as Claude names it. People sync memory by linking it elsewhere, so a link counts as a sign. */
export function sharingOf(file: string, home: string): Sharing {
  if (isTracked(file)) return "git";
  const real = realPath(file);
  const isLinked = isInside(home, file) ? real !== join(realPath(home), relative(home, file)) : real !== file;
  const isInCloud = real.split(/[\\/]/).some((part) => CLOUD_DIR.test(part));
  const isMarked = selfAndParents(dirname(real))
    // A sync tool keeps its own settings under these names in the home directory.
    .filter((dir) => dir !== realPath(home))
    .some((dir) => SYNC_MARKERS.some((marker) => lstatOf(join(dir, marker))));
  return isLinked || isInCloud || isMarked ? "sync" : null;
}
