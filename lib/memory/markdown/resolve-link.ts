import { type Folder, INDEX_NAME, type Note, type TextFile } from "@/lib/memory/model";
import { baseName, isInside, isWindowsPath, joinRelative, stemOf } from "@/lib/memory/paths";
import { memoize } from "@/lib/memory/util/memoize";
import { findLinks, type Link } from "./links";

export type LinkTarget =
  /** A note or the index of this folder. */
  | { to: "file"; path: string }
  /** A place inside the folder where no note is. */
  | { to: "nothing"; path: string }
  /** A web address, a heading, a file outside the folder, or a name that matches no note. */
  | { to: "elsewhere" };

type Named = Pick<Note, "path" | "name">;
/** Enough of a folder to follow links in, so that planned notes can stand in for real ones. */
export type LinkScope = Pick<Folder, "path" | "aliases"> & { notes: Named[]; ignoresCase?: boolean };

export const linksOf = memoize((file: TextFile) => findLinks(file.text));

const loose = (name: string) =>
  name
    .normalize("NFC")
    .toLowerCase()
    .replace(/\.md$/, "")
    .replace(/[\s_-]+/g, "-");

const tablesOf = memoize((notes: Named[]) => {
  const table = (key: (note: Named) => string | null) => {
    let map: Map<string | null, string> | undefined;
    return (name: string) => {
      map ??= new Map(notes.toReversed().map((note) => [key(note), note.path]));
      return map.get(name);
    };
  };
  return {
    path: table((note) => note.path.normalize("NFC")),
    anyCase: table((note) => note.path.normalize("NFC").toLowerCase()),
    base: table((note) => baseName(note.path).normalize("NFC")),
    name: table((note) => note.name),
    stem: table((note) => stemOf(note.path)),
    looseName: table((note) => note.name && loose(note.name)),
    looseStem: table((note) => loose(stemOf(note.path))),
  };
});

const ELSEWHERE: LinkTarget = { to: "elsewhere" };

/** Where a link leads when it stands in the folder's file `from`. */
export function resolveLink(folder: LinkScope, from: string, link: Pick<Link, "kind" | "target">): LinkTarget {
  const tables = tablesOf(folder.notes);
  if (link.kind === "wiki") {
    const named = (name: string) =>
      tables.name(name) ??
      tables.stem(name) ??
      tables.path(`${name}.md`) ??
      tables.looseName(loose(name)) ??
      tables.looseStem(loose(name));
    const path = named(link.target.trim()) ?? named(link.target.replace(/#.*/, "").trim());
    return path ? { to: "file", path } : ELSEWHERE;
  }
  if (/^(?:[a-z][a-z\d+.-]+:|#|\/\/)/i.test(link.target)) return ELSEWHERE;

  const asWritten = !from.includes("/") && !link.target.includes("%") && tables.path(link.target);
  if (asWritten) return { to: "file", path: asWritten };

  const inAnyCase = (path: string) => (path === INDEX_NAME.toLowerCase() ? INDEX_NAME : tables.anyCase(path));
  const known = (path: string | null) => {
    if (!path || path === INDEX_NAME) return path;
    const composed = path.normalize("NFC");
    return tables.path(composed) ?? (folder.ignoresCase ? inAnyCase(composed.toLowerCase()) : undefined);
  };
  const bare = link.target.replace(/[#?].*/, "");
  const places = [percentDecoded(bare), bare, link.target].map((target) => placeInFolder(folder, from, target));
  const path = places.map(known).find(Boolean);
  if (path) return { to: "file", path };
  if (link.kind === "mention") {
    const [, inOwnFolder = null] = bare.split(`/${folder.path.split(/[\\/]/).slice(-2).join("/")}/`);
    const named = known(bare.replace(/^.*\bmemory\//, "")) ?? known(inOwnFolder) ?? tables.base(bare.normalize("NFC"));
    return named ? { to: "file", path: named } : ELSEWHERE;
  }
  return places[0] ? { to: "nothing", path: places[0] } : ELSEWHERE;
}

function percentDecoded(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

function placeInFolder(folder: LinkScope, from: string, target: string): string | null {
  const slashed = target.replaceAll("\\", "/");
  if (!/^(?:\/|~\/)/.test(slashed) && !isWindowsPath(target)) return joinRelative(from, slashed);
  for (const root of [folder.path, ...folder.aliases]) {
    if (isInside(root, slashed)) return slashed.slice(root.length + 1);
    const underHome = /[\\/]\.claude[\\/].*/.exec(root)?.[0].replaceAll("\\", "/");
    if (underHome && slashed.startsWith(`~${underHome}/`)) return slashed.slice(underHome.length + 2);
  }
  return null;
}

/** The path of the folder's file that a link leads to, if any. */
export function linkedPath(folder: LinkScope, from: string, link: Pick<Link, "kind" | "target">): string | null {
  const target = resolveLink(folder, from, link);
  return target.to === "file" ? target.path : null;
}
