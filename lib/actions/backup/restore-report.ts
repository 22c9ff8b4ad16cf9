import { basename, dirname, join } from "node:path";
import type { MergedFile } from "@/lib/changes/merge/merge";
import type { Step } from "@/lib/changes/plan";
import type { LeftOutWhy } from "@/lib/disk/backup/known-versions";
import type { Role } from "@/lib/disk/backup/manifest";
import { realPath } from "@/lib/disk/files/look";
import { checkoutRoot } from "@/lib/disk/repository";
import { instructionFiles } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { append } from "@/lib/memory/util/group-by";

export interface RestoredFolder {
  /** Its directory in the zip. */
  dir: string;
  kind: Role["kind"];
  /** The path of its project, else its own, on the machine of the backup and after mapping. */
  from: string;
  mapped: string;
  /** Where its files go; null when it cannot be restored here. */
  to: string | null;
  remark: string | null;
  files: (Omit<MergedFile, "outcome"> & { outcome: MergedFile["outcome"] | "merged" })[];
  leftOut: { path: string; why: LeftOutWhy }[];
}

export interface CallOuts {
  /** Files that Claude will take as instructions. */
  instructions: string[];
  /** Repositories in which files land, and so may be committed. */
  repositories: { root: string; files: string[] }[];
}

const MOST_NAMED = 10;

export function some(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function callOuts(model: Model, steps: Step[], folders: RestoredFolder[]): CallOuts {
  const loaded = new Set([...instructionFiles(model).values()].map(({ realFile }) => realFile));
  for (const { kind, to, files } of folders) {
    for (const file of kind === "instructions" && to ? files : []) {
      if (file.to.endsWith(".md")) loaded.add(realPath(join(to ?? "", file.to)));
    }
  }
  const isInstruction = (real: string) =>
    loaded.has(real) ||
    /^(?:CLAUDE(?:\.local)?|AGENTS)\.md$/i.test(basename(real)) ||
    /[\\/]\.claude[^\\/]*[\\/](?:rules|agents|commands|skills)[\\/].*\.md$/.test(real);

  const instructions: string[] = [];
  const rootOfDir = new Map<string, string | null>();
  const byRoot = new Map<string, string[]>();
  for (const { file } of steps) {
    const real = realPath(file);
    if (isInstruction(real)) instructions.push(file);
    const dir = dirname(real);
    if (!rootOfDir.has(dir)) rootOfDir.set(dir, checkoutRoot(dir) ?? projectHolding(model, dir));
    const root = rootOfDir.get(dir);
    if (root) append(byRoot, root, file);
  }
  return { instructions, repositories: [...byRoot].map(([root, files]) => ({ root, files })) };
}

/** A project need not be under git. Claude may have run in the home directory too, but that is no repository. */
const projectHolding = ({ projects, home }: Model, dir: string) =>
  projects.find(({ root }) => root && !isInside(root, home) && isInside(root, dir))?.root ?? null;

const LEFT_OUT: Record<LeftOutWhy, string> = {
  older: "as a newer version is here",
  deleted: "as deleted or moved here",
  purged: "for holding a secret that you purged",
};

export function restoreNotices(folders: RestoredFolder[], { instructions, repositories }: CallOuts): string[] {
  const notices = repositories.map(({ root, files }) => `Inside the repository ${root}: ${some(files)}.`);
  if (instructions.length) {
    notices.unshift(`Claude will follow these as instructions, so read them first: ${some(instructions)}.`);
  }
  for (const [why, words] of Object.entries(LEFT_OUT)) {
    const names = folders.flatMap(({ dir, leftOut }) =>
      leftOut.flatMap((file) => (file.why === why ? `${dir}/${file.path}` : [])),
    );
    if (names.length) notices.push(`${plural(names.length, "file")} left out ${words}: ${some(names)}.`);
  }
  for (const { dir, to, remark, files, kind } of folders) {
    if (remark && (!to || files.some(({ outcome }) => outcome !== "identical"))) notices.push(`${dir}: ${remark}`);
    const beside = files.filter(({ outcome }) => outcome === "both");
    const unloaded = kind === "instructions" ? ", which Claude does not load" : "";
    if (beside.length) {
      notices.push(
        `In ${to}, yours and the backup's differ. Yours stay; the backup's are kept as ${some(beside.map((file) => file.to))}${unloaded}.`,
      );
    }
    const replaced = files.filter(({ outcome }) => outcome === "incoming").map(({ path }) => path);
    if (replaced.length) notices.push(`In ${to}, the backup replaces ${some(replaced)}, as you chose.`);
  }
  return notices;
}
