// Works out what became of everything that some files cite in one project.
import { pathIn } from "@/lib/changes/folder-file";
import { slicePause } from "@/lib/disk/in-slices";
import { type Citation, type Cited, citedIn, type Fate, isGone } from "@/lib/memory/citations";
import { findNote } from "@/lib/memory/lookup";
import type { Folder, TextFile } from "@/lib/memory/model";
import { isInside, withTilde } from "@/lib/memory/paths";
import { Checkout, type Limit } from "./checkout";
import type { Head } from "./head";
import { NameFates } from "./names";
import { fatesFromFiles } from "./no-history";
import { ignoredAmong, PathFates, readTree, UNSEEN } from "./paths";
import { readTimeline } from "./timeline";
import { dateCitations } from "./written";

export interface Site {
  /** The project's directory. */
  dir: string;
  /** The checkout that holds it, or `dir` if none does. */
  root: string;
  home: string;
}

export interface Source {
  folder: Folder;
  file: TextFile;
  /** What this same text was found to cite before, which saves reading it again. */
  earlier?: Cited[];
}

export interface Examined {
  citations: Map<TextFile, Citation[]>;
  limit: Limit | null;
}

const isAbsolute = ({ text }: Cited) => /^(?:[~/]|\w:)/.test(text);

/** A cited path as git would spell it. Null for one outside the repository, and for a note, which `dead-link` follows. */
function pathOf({ root, home }: Site, folder: Folder, cited: Cited): string | null {
  const path = cited.text.replace(/^\.\/|\/$/g, "");
  if (!isAbsolute(cited)) return findNote(folder, path) || path === "MEMORY.md" ? null : path;
  const starts = [root, withTilde(root, home)].map((dir) => `${dir.replaceAll("\\", "/")}/`);
  const start = starts.find((candidate) => path.startsWith(candidate));
  return start ? path.slice(start.length) : null;
}

const withoutFate = ({ kind, text, start, line, end }: Cited): Cited => ({ kind, text, start, line, end });

type Citing = Source & { cited: Cited[] };

async function fatesOfAll(citing: Citing[], fateOf: (source: Source, cited: Cited) => Fate | Promise<Fate>) {
  const pause = slicePause();
  const citations = new Map<TextFile, Citation[]>();
  for (const source of citing) {
    const own: Citation[] = [];
    for (const cited of source.cited) own.push(Object.assign({}, cited, await fateOf(source, cited)));
    citations.set(source.file, own);
    await pause();
  }
  return citations;
}

async function fromFiles(site: Site, citing: Citing[], limit: Limit | null): Promise<Examined> {
  const fateOf = fatesFromFiles(site.root);
  const citations = await fatesOfAll(citing, ({ folder }, cited) => {
    const path = cited.kind === "path" && pathOf(site, folder, cited);
    return path ? fateOf(path, isAbsolute(cited)) : UNSEEN;
  });
  return { citations, limit };
}

async function fromHistory(site: Site, citing: Citing[], checkout: Checkout): Promise<Examined> {
  const [tree, timeline] = await Promise.all([readTree(checkout), readTimeline(checkout)]);
  if (!tree || !timeline.commits.size) return fromFiles(site, citing, checkout.limit);
  const isShallow = checkout.limit === "shallow";
  const files = citing.map(({ file }) => file);
  const isLaterThan = await dateCitations(checkout, timeline, files);

  const named = citing.flatMap(({ file, cited }) =>
    cited.filter(({ kind }) => kind !== "path").map((item) => ({ item, isLater: isLaterThan(file, item) })),
  );
  const names = new NameFates(
    checkout,
    named.map(({ item }) => item),
  );
  // The first commit adds everything and removes nothing, and would be the longest to read.
  const since = [...timeline.commits.values()].filter(
    (commit) => commit.parents.length === 1 && named.some(({ isLater }) => isLater(commit)),
  );
  await names.read(tree, timeline, since);

  const paths = new PathFates(
    checkout,
    tree,
    timeline,
    site.dir === site.root ? "" : `${pathIn(site.root, site.dir)}/`,
  );
  const fateFromFiles = fatesFromFiles(site.root);
  const citations = await fatesOfAll(citing, async ({ folder, file }, cited) => {
    const isLater = isLaterThan(file, cited);
    if (cited.kind !== "path") return names.of(cited, isLater);
    const path = pathOf(site, folder, cited);
    if (!path) return UNSEEN;
    const fate = await paths.of(path, isLater);
    if (isGone(fate) && isInside(folder.path, `${site.root}/${fate.path}`)) return UNSEEN;
    return fate.state === "unseen" && isShallow && !timeline.changes.has(path)
      ? fateFromFiles(path, isAbsolute(cited))
      : fate;
  });

  const gone = [...citations.values()].flat().filter(isGone);
  const ignored = await ignoredAmong(checkout, [...new Set(gone.flatMap(({ path }) => path ?? []))]);
  for (const citation of gone) {
    if (citation.path && citation.state === "removed" && ignored.has(citation.path)) Object.assign(citation, UNSEEN);
  }
  return { citations, limit: checkout.limit };
}

export async function examine(site: Site, head: Head | null, sources: Source[]): Promise<Examined> {
  const pause = slicePause();
  const citing: Citing[] = [];
  for (const source of sources) {
    citing.push({ ...source, cited: source.earlier?.map(withoutFate) ?? citedIn(source.file.text) });
    await pause();
  }
  if (!citing.some(({ cited }) => cited.length)) {
    return { citations: await fatesOfAll(citing, () => UNSEEN), limit: null };
  }
  if (!head) return fromFiles(site, citing, "no-history");
  const checkout = new Checkout(site.root, head.commit);
  if (head.isShallow) checkout.limit = "shallow";
  return fromHistory(site, citing, checkout);
}
