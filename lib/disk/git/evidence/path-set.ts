import { append } from "@/lib/memory/util/group-by";

const lastPart = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export function dirsAbove(path: string): string[] {
  const dirs: string[] = [];
  for (let at = path.indexOf("/"); at !== -1; at = path.indexOf("/", at + 1)) dirs.push(path.slice(0, at));
  return dirs;
}

/** Files and the directories above them, to look up by how they end. */
export class PathSet {
  private readonly all = new Set<string>();
  private readonly byName = new Map<string, string[]>();

  constructor(files: Iterable<string>) {
    for (const file of files) {
      for (let path = file; path && !this.all.has(path); path = path.slice(0, Math.max(0, path.lastIndexOf("/")))) {
        this.all.add(path);
        append(this.byName, lastPart(path), path);
      }
    }
  }

  has = (path: string) => this.all.has(path);

  names = () => this.byName.keys();

  /** A note about a package of a monorepo leaves the package's own directory out. */
  endingIn(ending: string): string[] {
    return (this.byName.get(lastPart(ending)) ?? []).filter((path) => path === ending || path.endsWith(`/${ending}`));
  }
}

/** The other files that a path may stand for: TypeScript is imported by its output's name, and modules with no extension. */
export function spellingsOf(path: string): string[] {
  const stem = path.replace(/\.[cm]?jsx?$/, "");
  if (stem === path && lastPart(path).includes(".")) return [];
  return ["ts", "tsx", "mts", "cts", "js", "jsx", "py", "md"].map((extension) => `${stem}.${extension}`);
}
