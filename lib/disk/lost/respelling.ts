import { slugKey } from "@/lib/disk/discovery/locate";
import { dashed, slugOf } from "@/lib/memory/client/slug";
import { baseName, isInside } from "@/lib/memory/paths";

/** Drops what differs between WSL and Windows: `/mnt/c` is `C:`, and `\\wsl$\Debian\home` is `/home`. */
const keyOf = (slug: string) =>
  slugKey(slug)
    .toLowerCase()
    .replace(/^--wsl-(?:localhost)?-.+?(?=-(?:home|root|mnt)-)/, "")
    .replace(/^-mnt-([a-z])-/, "$1--");

/** Whether a slug names a live project as the other of WSL and Windows sees it, or under another home directory. */
export function isRespelling(slug: string, root: string, home: string): boolean {
  const key = keyOf(slug);
  if (key === keyOf(slugOf(root))) return true;
  // A slug does not show where a user name with a dash or dot ends, unless it is this user's.
  const anyHome = new RegExp(`^(?:[a-z]-)?-(?:(?:home|users)-(?:${dashed(baseName(home))}|[^-]+)|root)(-.+)`, "i");
  const underHome = (own: string) => anyHome.exec(own)?.[1];
  const wanted = isInside(home, root) ? dashed(root.slice(home.length)).toLowerCase() : underHome(keyOf(slugOf(root)));
  return wanted !== undefined && underHome(key) === wanted;
}
