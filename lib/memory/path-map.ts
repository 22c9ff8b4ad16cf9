import { dashed } from "./client/slug";
import { isInside, isWindowsPath } from "./paths";

/** What was at or under `from` on another machine is under `to` here. Either may be a path of any system. */
export interface Mapping {
  from: string;
  to: string;
}

const separatorsOf = (path: string) => (isWindowsPath(path) ? /[\\/]/ : "/");
const bare = (path: string) => path.replace(isWindowsPath(path) ? /[\\/]$/ : /\/$/, "");
const longestFirst = (mappings: Mapping[]) => mappings.toSorted((a, b) => b.from.length - a.from.length);

export const partsOf = (path: string) => path.split(separatorsOf(path)).filter(Boolean);

/** The most specific mapping wins, and only whole names match: `/home/an` is not part of `/home/ana`. */
export function mapPath(mappings: Mapping[], path: string): string {
  const mapping = longestFirst(mappings).find(({ from }) => isInside(from, path));
  if (!mapping) return path;
  const rest = partsOf(path).slice(partsOf(mapping.from).length);
  return rest.length ? [bare(mapping.to), ...rest].join(isWindowsPath(mapping.to) ? "\\" : "/") : mapping.to;
}

/** Whether a slug may have been made from a path at or under `dir`. */
export function isSlugUnder(dir: string, slug: string): boolean {
  const fold = (text: string) => `${isWindowsPath(dir) ? dashed(text).toLowerCase() : dashed(text)}-`;
  return fold(slug).startsWith(fold(bare(dir)));
}

/** As `mapPath`, for a folder of which only the slug is known. */
export function mapSlug(mappings: Mapping[], slug: string): string {
  const mapping = longestFirst(mappings).find(({ from }) => isSlugUnder(from, slug));
  return mapping ? dashed(bare(mapping.to)) + slug.slice(bare(mapping.from).length) : slug;
}
