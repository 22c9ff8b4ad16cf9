// What a workspace knows of its notes' citations. Gathering takes time; asking never does.
import { join } from "node:path";
import { listDir, lstatOf, realPath } from "@/lib/disk/files/look";
import { slicePause } from "@/lib/disk/in-slices";
import { checkoutRoot } from "@/lib/disk/repository";
import type { Workspace } from "@/lib/disk/workspace";
import { type Citation, isGone } from "@/lib/memory/citations";
import { filesOf, findProject } from "@/lib/memory/lookup";
import type { Folder, Model, TextFile } from "@/lib/memory/model";
import { isMarkdownPath } from "@/lib/memory/paths";
import { append } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import type { Limit } from "./checkout";
import type { Site } from "./examine";
import { type Head, headOf } from "./head";
import { type Known, keyOf, readKnown, storeKnown } from "./stored";

const PROJECTS_AT_ONCE = 3;
const RETRY_SLOW_MS = 15 * 60_000;

/** How long less than full evidence is kept before git is asked again. Short ones are not stored. */
const RETRY_MS: Record<Limit, number> = {
  "no-history": 5000,
  missing: 5000,
  refused: 5000,
  failed: RETRY_SLOW_MS,
  timeout: RETRY_SLOW_MS,
  "too-large": Number.POSITIVE_INFINITY,
  shallow: Number.POSITIVE_INFINITY,
};

/** Fetching the rest of a shallow clone brings more evidence at the same commit. */
const headKeyOf = (head: Head | null) => (head ? head.commit + (head.isShallow ? " shallow" : "") : "");

const isDue = ({ limit, atMs }: Known) => limit !== null && Date.now() - atMs > RETRY_MS[limit];

/** The directories that a folder's notes speak of. Null stands for a project that is not here to ask. */
function dirsOf(model: Model, folder: Folder): (string | null)[] {
  if (folder.agent?.workDir) return [folder.agent.workDir];
  const projects = [folder.projectId, ...folder.alsoUsedBy].flatMap((id) => findProject(model, id) ?? []);
  return [...new Set(projects.map(({ status, path }) => (status === "present" ? path : null)))];
}

const readableFilesOf = memoize((folder: Folder) =>
  filesOf(folder).filter(({ file, problem }) => !problem && isMarkdownPath(file)),
);

/** Moving a directory's files often leaves it behind, empty. */
function isOnDisk(path: string): boolean {
  const stats = lstatOf(path);
  return stats?.isDirectory() ? listDir(path).length > 0 : stats !== undefined;
}

/** Of what several projects say of one citation: it is gone only if none of them has it. */
function agreed(sides: Citation[], isAllAsked: boolean): Citation | undefined {
  const living = sides.find(({ state }) => state === "changed") ?? sides.find(({ state }) => state === "present");
  if (living || !sides[0]) return living;
  const unseen: Citation = { ...sides[0], state: "unseen", commits: [], movedTo: undefined, unexplained: false };
  if (!isAllAsked) return unseen;
  return sides.find(isGone) ?? (sides.every(({ unexplained }) => unexplained) ? sides[0] : unseen);
}

class Evidence {
  /** Goes up whenever an answer may differ. */
  revision = 0;
  onChange: (() => void) | undefined;
  private readonly projects = new Map<string, { site: Site; known: Known }>();
  /** By a note's or index's path. */
  private readonly dirs = new Map<string, (string | null)[]>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly workspace: Workspace) {}

  /** Catches up with the notes and commits as they are now, for these folders or for all. */
  gather(isWanted: (folder: Folder) => boolean = () => true): Promise<void> {
    const gathering = this.last.then(() => this.gatherNow(isWanted));
    this.last = gathering.catch(() => {});
    return gathering;
  }

  citations = (file: TextFile): Citation[] | null => {
    const dirs = this.dirs.get(file.file) ?? [];
    const asked = dirs.flatMap((dir) => dir ?? []).map((dir) => this.citationsIn(dir, file));
    const [first] = asked;
    if (!first || asked.includes(null)) return null;
    if (dirs.length === 1) return first;
    const sidesAt = (at: number) => asked.flatMap((citations) => citations?.[at] ?? []);
    return first.map((citation, at) => agreed(sidesAt(at), asked.length === dirs.length) ?? citation);
  };

  /** The projects of which less is known than their history could tell. Given a file, only its own. */
  limits(file?: TextFile): { dir: string; limit: Limit }[] {
    const dirs = file ? (this.dirs.get(file.file) ?? []) : [...this.projects.keys()];
    return dirs.flatMap((dir) => {
      const limit = this.projects.get(dir ?? "")?.known.limit;
      return dir && limit ? [{ dir, limit }] : [];
    });
  }

  /** Whether a project whose notes cite something has moved to another commit. */
  async isBehind(): Promise<boolean> {
    for (const { site, known } of this.projects.values()) {
      const isCited = known.head !== "" && [...known.files.values()].some(({ length }) => length);
      if (isCited && known.head !== headKeyOf(await headOf(site.root))) return true;
    }
    return false;
  }

  /** A path may come back with no commit, so the disk has the last word. */
  private citationsIn(dir: string, file: TextFile): Citation[] | null {
    const project = this.projects.get(dir);
    const citations = project?.known.files.get(keyOf(file));
    if (!project || !citations) return null;
    return citations.map((citation): Citation => {
      const { kind, text, line, start, end, path, unexplained } = citation;
      const isBack = path && (unexplained || isGone(citation)) && isOnDisk(join(project.site.root, path));
      return isBack ? { kind, text, line, start, end, path, state: "present", commits: [] } : citation;
    });
  }

  private async gatherNow(isWanted: (folder: Folder) => boolean): Promise<void> {
    const { model } = this.workspace;
    const foldersIn = new Map<string, Folder[]>();
    this.dirs.clear();
    for (const folder of model.folders) {
      const dirs = dirsOf(model, folder);
      const files = readableFilesOf(folder);
      for (const { file } of files) this.dirs.set(file, dirs);
      for (const dir of dirs) if (dir && files.length) append(foldersIn, dir, folder);
    }
    for (const dir of this.projects.keys()) if (!foldersIn.has(dir)) this.projects.delete(dir);

    const pause = slicePause();
    const waiting = foldersIn.entries();
    const gatherInTurn = async () => {
      for (const [dir, folders] of waiting) {
        if (folders.some(isWanted)) await this.gatherIn(dir, folders);
        await pause();
      }
    };
    await Promise.all(Array.from({ length: PROJECTS_AT_ONCE }, gatherInTurn));
  }

  private async gatherIn(dir: string, folders: Folder[]): Promise<void> {
    const { state, env } = this.workspace;
    const real = realPath(dir);
    const site = { dir: real, root: checkoutRoot(real) ?? real, home: env.home };
    const head = await headOf(site.root);
    const headKey = headKeyOf(head);
    const files = folders.flatMap(readableFilesOf);
    const before = this.projects.get(dir);
    const earlier = before?.known.head === headKey ? before.known : head && readKnown(state, dir, headKey, files);
    const isRetry = earlier !== null && isDue(earlier);

    const known: Known = { head: headKey, limit: null, atMs: Date.now(), ...(!isRetry && earlier), files: new Map() };
    const sources = folders.flatMap((folder) =>
      readableFilesOf(folder).flatMap((file) => {
        const citations = earlier?.files.get(keyOf(file));
        if (!citations || (isRetry && citations.length)) return [{ folder, file, earlier: citations }];
        known.files.set(keyOf(file), citations);
        return [];
      }),
    );
    if (sources.length) {
      const { examine } = await import("./examine");
      const { citations, limit } = await examine(site, head, sources);
      for (const [file, own] of citations) known.files.set(keyOf(file), own);
      known.limit ??= limit;
      const isLasting = head && (!known.limit || RETRY_MS[known.limit] > RETRY_MS["no-history"]);
      if (isLasting && !env.readOnly) storeKnown(state, dir, known);
    }

    this.projects.set(dir, { site, known });
    if (differs(before?.known, known)) {
      this.revision++;
      this.onChange?.();
    }
  }
}

/** A file that cites nothing gives the same findings whether or not it has been looked at. */
function differs(before: Known | undefined, after: Known): boolean {
  if ((before?.limit ?? null) !== after.limit) return true;
  return [...after.files].some(([key, citations]) => {
    const earlier = before?.files.get(key) ?? [];
    return earlier !== citations && JSON.stringify(earlier) !== JSON.stringify(citations);
  });
}

export const evidenceOf = memoize((workspace: Workspace) => new Evidence(workspace));
