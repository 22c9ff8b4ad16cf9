// What became of a cited path.
import type { Fate } from "@/lib/memory/citations";
import { append } from "@/lib/memory/util/group-by";
import type { Checkout } from "./checkout";
import { dirsAbove, PathSet, spellingsOf } from "./path-set";
import { type IsLater, type PastCommit, type PathChange, plainCommit, stillThere, type Timeline } from "./timeline";

export const UNSEEN: Fate = { state: "unseen", commits: [] };
const MOST_MOVES = 10;

export interface Tree {
  paths: PathSet;
  submodules: string[];
}

/** Null if git gave only part of it, since the rest would then look removed. */
export async function readTree(checkout: Checkout): Promise<Tree | null> {
  const { text, isWhole } = await checkout.ask(["ls-tree", "-r", "-z", "--full-tree", checkout.head]);
  if (!isWhole) return null;
  const entries = text.split("\0");
  const pathOf = (entry: string) => entry.slice(entry.indexOf("\t") + 1);
  return {
    paths: new PathSet(entries.map(pathOf)),
    submodules: entries.filter((entry) => entry.startsWith("160000 ")).map(pathOf),
  };
}

/** Whether a path is a submodule's, spelt from the root or from anywhere on the way there. */
export const isInSubmodule = (submodules: string[], path: string) =>
  dirsAbove(path).some((dir) => submodules.some((submodule) => `/${submodule}`.endsWith(`/${dir}`)));

export class PathFates {
  private readonly past: PathSet;
  private readonly under = new Map<string, PathChange[]>();
  private readonly renames = new Map<PastCommit, Map<string, string>>();

  constructor(
    private readonly checkout: Checkout,
    private readonly tree: Tree,
    private readonly timeline: Timeline,
    /** The project's directory inside the checkout, with its closing slash. */
    private readonly prefix: string,
  ) {
    this.past = new PathSet(timeline.changes.keys());
  }

  /** `cited` has no leading or closing slash. */
  async of(cited: string, isLater: IsLater): Promise<Fate> {
    const living = this.meantBy(cited, this.tree.paths);
    if (living.length) return this.present(living, isLater);
    if (isInSubmodule(this.tree.submodules, this.prefix + cited)) return UNSEEN;

    const former = this.meantBy(cited, this.past);
    const deletions = former.flatMap((path) => {
      const last = this.changesOf(path).find(({ isDeletion }) => isDeletion);
      return last ? [{ path, commit: last.commit }] : [];
    });
    const [last] = deletions.sort((a, b) => a.commit.position - b.commit.position);
    const respelt = spellingsOf(cited).flatMap((path) => this.meantBy(path, this.tree.paths));
    if (!last || !isLater(last.commit)) return respelt.length ? this.present(respelt, isLater) : UNSEEN;
    if (this.timeline.changes.has(last.path)) return this.followFile(last.path, last.commit);
    return respelt.length ? this.present(respelt, isLater) : this.followDirectory(last.path, last.commit);
  }

  private meantBy(cited: string, paths: PathSet): string[] {
    const exact = [this.prefix + cited, cited].find(paths.has);
    return exact ? [exact] : paths.endingIn(cited);
  }

  private present(paths: string[], isLater: IsLater): Fate {
    const [path] = paths;
    // Of several `index.ts`, there is no telling which one's changes matter.
    if (!path || paths.length > 1) return stillThere([]);
    // Something in a directory changes all the time, which says nothing of the note.
    const changes = this.timeline.changes.get(path) ?? [];
    return { ...stillThere(changes.map(({ commit }) => commit).filter(isLater)), path };
  }

  /** Of a file, or of everything in a directory; newest first. */
  private changesOf(path: string): PathChange[] {
    const known = this.timeline.changes.get(path) ?? this.under.get(path);
    if (known) return known;
    const inside = [...this.timeline.changes].flatMap(([file, changes]) =>
      file.startsWith(`${path}/`) ? changes : [],
    );
    this.under.set(
      path,
      inside.sort((a, b) => a.commit.position - b.commit.position),
    );
    return inside;
  }

  /** Follows a file from move to move, to where it is now or to the commit that removed it. */
  private async followFile(path: string, first: PastCommit): Promise<Fate> {
    let current = path;
    let commit = first;
    for (let moves = 0; moves < MOST_MOVES; moves++) {
      const next = (await this.renamesIn(commit)).get(current);
      if (!next) break;
      if (this.tree.paths.has(next)) return { state: "moved", commits: [plainCommit(first)], path, movedTo: next };
      const later = this.changesOf(next).find(({ isDeletion }) => isDeletion)?.commit;
      if (!later || later.position >= commit.position) break;
      current = next;
      commit = later;
    }
    // A module that was split into a directory of its own name is still where the note says.
    const asDirectory = path.replace(/\.(?:rs|py|[jt]sx?)$/, "");
    const isSplit = current === path && asDirectory !== path && this.tree.paths.has(asDirectory);
    if (isSplit) return { ...stillThere([commit]), path: asDirectory };
    return { state: "removed", commits: [plainCommit(commit)], path };
  }

  /** A directory has moved if most of its last files are now in one place. */
  private async followDirectory(path: string, commit: PastCommit): Promise<Fate> {
    const files = this.changesOf(path).filter((change) => change.commit === commit);
    const places = new Map<string, string[]>();
    for (const { path: file } of files) {
      const rest = file.slice(path.length);
      const { movedTo } = await this.followFile(file, commit);
      if (movedTo?.endsWith(rest)) append(places, movedTo.slice(0, -rest.length), file);
    }
    const movedTo = [...places].find(([, moved]) => moved.length * 2 > files.length)?.[0];
    return { state: movedTo ? "moved" : "removed", commits: [plainCommit(commit)], path, movedTo };
  }

  private async renamesIn(commit: PastCommit): Promise<Map<string, string>> {
    const known = this.renames.get(commit);
    if (known) return known;
    const flags = ["-r", "-z", "--name-status", "--no-commit-id", "--diff-filter=R", "-l2000"];
    let answer = await this.checkout.ask(["diff-tree", ...flags, "-M", commit.id, "--"]);
    // A partial clone lacks the old contents, but a file that moved unchanged is known by its hash.
    if (!answer.isWhole) answer = await this.checkout.ask(["diff-tree", ...flags, "-M100%", commit.id, "--"]);
    const pairs = answer.text.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g);
    const renames = new Map([...pairs].map(([, from = "", to = ""]) => [from, to]));
    this.renames.set(commit, renames);
    return renames;
  }
}

/** Those of these paths that git is told to ignore: output, and files that each developer keeps for themselves. */
export async function ignoredAmong(checkout: Checkout, paths: string[]): Promise<Set<string>> {
  if (!paths.length) return new Set();
  // A pattern for a directory matches only a path that is known to be one.
  const input = paths.map((path) => `./${path}\0./${path}/\0`).join("");
  const { text } = await checkout.ask(["check-ignore", "--no-index", "-z", "--stdin"], { input });
  return new Set(text.split("\0").map((path) => path.replace(/^\.\/|\/$/g, "")));
}
