import { dirname, join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { isDirectory, listDir, lstatOf, selfAndParents } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { dashed } from "@/lib/memory/client/slug";
import { filesOf, findFolder } from "@/lib/memory/lookup";
import type { Folder, Model } from "@/lib/memory/model";
import { baseName, stemOf } from "@/lib/memory/paths";
import { liveProjects } from "./causes";
import type { LostFolder } from "./find-lost";

export interface Suggestion {
  dir: string;
  reasons: string[];
}

const SEARCH = { dirs: 3000, depth: 4, mentions: 24, suggestions: 5 };
/** Large, or guarded by a permission prompt on macOS, and never a home for projects. */
const SKIPPED = /^(?:\..*|node_modules|vendor|venv|Library|AppData|Applications|Pictures|Music|Movies|Videos|snap)$/;
const IN_MOST_PROJECTS = /^(?:readme|claude|agents|memory|package|package-lock|tsconfig|index|main|node|next)\.\w+$/i;

/** Where a folder's project may be now, the likeliest first. Searches that share a `scan` look at each directory once. */
export async function suggestProjects(
  scan: Scan,
  model: Model,
  folder: Folder,
  stranded: LostFolder,
): Promise<Suggestion[]> {
  const { belongsTo, origin } = stranded;
  if (belongsTo) return [{ dir: belongsTo, reasons: ["It is the project that this memory belongs to."] }];

  const parent = stranded.cause === "gone" ? selfAndParents(dirname(origin)).find(isDirectory) : undefined;
  const known = new Set(liveProjects(model).map(({ root }) => root));
  const near = [...(parent ? [parent] : []), ...[...known].map((root) => dirname(root)), model.home];
  const mentions = mentionedFiles(folder, origin);
  const name = nameKey(folder.agent ? "" : origin);

  const holds = (dir: string, path: string) =>
    scan.once(`holds ${dir} ${path}`, () => Boolean(lstatOf(join(dir, path))));
  // A project that was just renamed has started over, where a neighbour with a like name has a memory of its own.
  const remembering = new Set(
    liveProjects(model).flatMap(({ root, loadsFolderId }) =>
      findFolder(model, loadsFolderId)?.notes.length ? [root] : [],
    ),
  );

  const scored: (Suggestion & { score: number })[] = [];
  let looked = 0;
  for (const dir of new Set([...known, ...(await directoriesUnder(scan, near))])) {
    if (++looked % 200 === 0) await yieldToOthers();
    const isSibling = dirname(dir) === parent;
    const isProject = known.has(dir) || isSibling || holds(dir, ".git");
    const likeness = likenessOf(name, nameKey(dir));
    const sameName = likeness === "same";
    const similar = likeness === "similar" && isProject;
    const held = isProject || sameName ? mentions.filter((path) => holds(dir, path)) : [];
    const share = held.length / (mentions.length || 1);
    if (!sameName && !similar && share < 0.3) continue;
    const reasons = [
      sameName && "It has the same name.",
      similar && "It has a similar name.",
      held.length === 1 && `It holds ${held[0]}, which the notes mention.`,
      held.length > 1 &&
        `It holds ${held.length} of the ${mentions.length} files that the notes mention, such as ${held[0]}.`,
      isSibling && "It is beside the old directory.",
      known.has(dir) && "Claude has run there.",
    ].filter((reason) => typeof reason === "string");
    const score = share * 5 + (sameName ? 3 : 0) + reasons.length / 2 - (remembering.has(dir) ? 0.75 : 0);
    scored.push({ dir, reasons, score });
  }
  return scored
    .sort((a, b) => b.score - a.score || a.dir.length - b.dir.length)
    .slice(0, SEARCH.suggestions)
    .map(({ dir, reasons }) => ({ dir, reasons }));
}

/** Whether there is enough to say unasked that a folder is the memory of the project at `root`. */
export async function clearlyBelongs(
  scan: Scan,
  model: Model,
  folder: Folder,
  stranded: LostFolder,
  root: string,
): Promise<boolean> {
  const { belongsTo, cause, doubt, origin } = stranded;
  if (belongsTo) return belongsTo === root;
  if (cause !== "gone" || doubt) return false;
  const mentions = mentionedFiles(folder, origin);
  const held = mentions.filter((path) => lstatOf(join(root, path))).length;
  const likeness = likenessOf(nameKey(origin), nameKey(root));
  const isRenamed = likeness === "similar" && dirname(origin) === dirname(root);
  // With none of the files that the notes speak of, it is another project of that name.
  const fitsByName = (likeness === "same" || isRenamed) && (held > 0 || mentions.length < 3);
  const fitsByFiles = held >= 2 && held * 2 >= mentions.length;
  if (!fitsByName && !fitsByFiles) return false;
  const [best] = await suggestProjects(scan, model, folder, stranded);
  return best?.dir === root;
}

const nameKey = (path: string) => dashed(baseName(path)).toLowerCase();

function likenessOf(name: string, other: string): "same" | "similar" | null {
  if (name === other && /[^-]/.test(name)) return "same";
  return isPartOf(name, other) || isPartOf(other, name) ? "similar" : null;
}

/** A short name must be a whole word: `api` is part of `api-v2` and `api2`, but not of `rapid`. */
function isPartOf(part: string, whole: string): boolean {
  if (!/[^-]{2}/.test(part)) return false;
  return part.length > 3 ? whole.includes(part) : new RegExp(`(?:^|-)${part}\\d*(?:-|$)`).test(whole);
}

/** Breadth first, so that what the limit cuts off is the deepest. It follows no link and stays out of repositories. */
async function directoriesUnder(scan: Scan, starts: string[]): Promise<string[]> {
  const depths = new Map(starts.map((dir) => [dir, 0]));
  let listed = 0;
  for (const [dir, depth] of depths) {
    if (depth >= SEARCH.depth || depths.size >= SEARCH.dirs) break;
    if (++listed % 100 === 0) await yieldToOthers();
    const entries = scan.once(`entries ${dir}`, () => listDir(dir));
    if (depth && entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) {
      const path = join(dir, entry.name);
      if (entry.isDirectory() && !SKIPPED.test(entry.name) && !depths.has(path)) depths.set(path, depth + 1);
    }
  }
  return [...depths.keys()].slice(0, SEARCH.dirs);
}

/** Paths inside the project that the notes name, the most named first. */
function mentionedFiles(folder: Folder, origin: string): string[] {
  const own = new Set(folder.notes.map(({ path }) => stemOf(path)));
  const counts = new Map<string, number>();
  for (const { text } of filesOf(folder).slice(0, 500)) {
    for (const word of text
      .slice(0, 50_000)
      .replaceAll(`${origin}/`, "")
      .split(/[\s`'"()[\]<>,;*]+/)) {
      const path = word.length > 200 ? "" : word.replace(/^\.\/|(?::\d+)?[.:]?$/g, "");
      const isFile = /^(?:\.?[\w@-][\w@.-]*\/)*[\w-]{2,}(?:\.[\w-]+)*\.[a-z]{1,5}$/.test(path);
      if (!isFile || IN_MOST_PROJECTS.test(path) || (path.endsWith(".md") && own.has(stemOf(path)))) continue;
      counts.set(path, (counts.get(path) ?? 0) + (path.includes("/") ? 3 : 1));
    }
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, SEARCH.mentions)
    .map(([path]) => path);
}
