// Where a branch began, and what the repository held then.
import { type Head, headOf } from "@/lib/disk/git/evidence/head";
import { dirsAbove } from "@/lib/disk/git/evidence/path-set";
import { type GitCommand, type GitFailure, type GitOptions, runGit } from "@/lib/disk/git/run";
import { UserError } from "@/lib/memory/errors";

const FETCH_ALL = "Fetch the whole history: git fetch --unshallow, or fetch-depth: 0 in actions/checkout.";

const CAUSES: Record<GitFailure, string> = {
  missing: "git is not installed",
  refused: "git does not trust a repository that another user owns (see its safe.directory setting)",
  timeout: "git took too long",
  "too-large": "there is too much to read",
  failed: "git could not read the earlier files, as happens in a partial clone",
};

const refusal = (root: string, failure: GitFailure) =>
  new UserError("unreadable", `--since cannot compare ${root}: ${CAUSES[failure]}.`);

/** Half an answer would pass old faults off as new, or hide new ones, so any failure ends the check. */
async function ask(root: string, command: GitCommand, options?: GitOptions): Promise<Buffer> {
  const { failure, output } = await runGit(root, command, options);
  if (failure) throw refusal(root, failure);
  return output;
}

const askText = async (root: string, command: GitCommand) => (await ask(root, command)).toString().trim();

/** Paths are from the root of the checkout. */
export interface Branch {
  root: string;
  isShallow: boolean;
  /** The commits that HEAD has and the base has not. */
  commits: Set<string>;
  /** The id of each plain file at the base. */
  baseBlobs: Map<string, string>;
  /** Every file, link and directory at the base. */
  basePaths: Set<string>;
  /** By a renamed Markdown file's path: its path at the base. */
  formerPaths: Map<string, string>;
}

async function commitNamed(root: string, ref: string): Promise<string | null> {
  if (ref.startsWith("-")) return null;
  const { failure, output } = await runGit(root, ["rev-parse", "--quiet", "--verify", `${ref}^{commit}`]);
  if (failure && failure !== "failed") throw refusal(root, failure);
  return /^[\da-f]{40,64}$/.exec(output.toString().trim())?.[0] ?? null;
}

async function baseOf(root: string, head: Head, ref: string): Promise<string> {
  const commit = await commitNamed(root, ref);
  if (!commit) {
    const fetch = head.isShallow ? `The clone is shallow. ${FETCH_ALL}` : "Check its spelling, or fetch it first.";
    const advice = (await commitNamed(root, `origin/${ref}`)) ? `Did you mean origin/${ref}?` : fetch;
    throw new UserError("not-found", `--since: ${JSON.stringify(ref)} is not a commit in ${root}. ${advice}`);
  }
  const base = await askText(root, ["merge-base", commit, head.commit]);
  if (base) return base;
  // A shallow clone hides a commit's parents from git's walks, but the commit itself still names them.
  const [header = ""] = (await askText(root, ["cat-file", "commit", head.commit])).split("\n\n");
  if (header.split("\n").includes(`parent ${commit}`)) return commit;
  const cause = head.isShallow ? ` that this shallow clone holds. ${FETCH_ALL}` : ".";
  throw new UserError("not-found", `--since: ${ref} and HEAD share no commit${cause}`);
}

/** The branch that leads to HEAD, from where it parted from `ref`. What `ref` has gained since is no part of it. */
export async function branchSince(root: string, ref: string): Promise<Branch> {
  const head = await headOf(root);
  if (!head) throw new UserError("not-found", `--since has nothing to compare: ${root} has no commit yet.`);
  const base = await baseOf(root, head, ref);
  // Those that are staged count too, as they must before a commit.
  const findRenames = ["-z", "-M", "-l0", "--diff-filter=R", "--name-status"];
  const [commits, tree, renames] = await Promise.all([
    askText(root, ["rev-list", "HEAD", `^${base}`, "--"]),
    askText(root, ["ls-tree", "-r", "-z", "--full-tree", base]),
    askText(root, ["diff-index", ...findRenames, base, "--", ":(icase)*.md"]),
  ]);

  const baseBlobs = new Map<string, string>();
  const basePaths = new Set<string>();
  for (const [, mode, id = "", path = ""] of tree.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)/g)) {
    if (mode?.startsWith("100")) baseBlobs.set(path, id);
    for (const held of [path, ...dirsAbove(path)]) basePaths.add(held);
  }
  const formerPaths = new Map<string, string>();
  for (const [, from = "", to = ""] of renames.matchAll(/R\d+\0([^\0]+)\0([^\0]+)/g)) formerPaths.set(to, from);
  return { root, isShallow: head.isShallow, commits: new Set(commits.split("\n")), baseBlobs, basePaths, formerPaths };
}

/** The bytes that these paths had at the base. One that was no plain file then is left out. */
export async function readAtBase({ root, baseBlobs }: Branch, paths: Iterable<string>): Promise<Map<string, Buffer>> {
  const held = [...new Set(paths)].filter((path) => baseBlobs.has(path));
  const input = held.map((path) => `${baseBlobs.get(path)}\n`).join("");
  const output = await ask(root, ["cat-file", "--batch"], { input });
  const contents = new Map<string, Buffer>();
  let at = 0;
  for (const path of held) {
    const start = output.indexOf("\n", at) + 1;
    const size = / blob (\d+)\n/.exec(output.toString("latin1", at, start))?.[1];
    if (!size) throw refusal(root, "failed");
    contents.set(path, output.subarray(start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return contents;
}
