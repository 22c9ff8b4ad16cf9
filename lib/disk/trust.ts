import { isAbsolute, relative } from "node:path";
import { isInside, isMarkdownPath } from "@/lib/memory/paths";
import type { Environment } from "./environment";
import { realPath } from "./files/look";
import type { State } from "./state/state";

/** Places outside a repository that it points to, and that the user agreed to show. */
export const TRUSTED = {
  name: "trusted.json",
  empty: [] as string[],
  keeps: (path: unknown) => typeof path === "string" && isAbsolute(path),
};

/** The real paths that a repository may point to although they lie outside it. */
export const trustedPaths = (env: Environment, state: State) => [...state.read(TRUSTED), ...env.folders.map(realPath)];

const GIT_DIR = /[\\/]\.git(?:$|[\\/])/i;
/** Relative to `<config>`, whose other directories hold transcripts, skills and the like. */
const MEMORY_IN_CONFIG = /^(?:projects[\\/][^\\/]+[\\/]memory|[^\\/]*memor(?:y|ies)[^\\/]*)(?:$|[\\/])/i;

/** A repository's `.git` is not within it: that holds credentials, and hooks that run. */
export const isWithin = (boundary: string[], real: string) =>
  boundary.some((root) => isInside(root, real) && !GIT_DIR.test(real.slice(root.length)));

/** Whether a link in a memory folder may be followed. Fixes write through it, so it must stay inside `boundary`. */
export function mayFollow(boundary: string[] | null, configDir: string | null, real: string): boolean {
  if (!boundary || boundary.includes(real)) return true;
  return isWithin(boundary, real) && (isMarkdownPath(real) || !isInConfig(configDir, real));
}

/** Instructions may also name Markdown in `<config>`, and nothing else there: it holds credentials. */
export const mayImport = (boundary: string[] | null, configDir: string | null, real: string) =>
  mayFollow(boundary, configDir, real) || (isMarkdownPath(real) && isInConfig(configDir, real));

const isInConfig = (configDir: string | null, real: string) =>
  configDir !== null && isInside(realPath(configDir), real);

/** Whether a repository may name this as a memory folder unasked. Not its whole tree: a folder is backed up and moved whole. */
export function mayHoldMemory(trusted: string[], repository: string[], configDir: string, real: string): boolean {
  if (isWithin(trusted, real)) return true;
  if (isInConfig(configDir, real)) return MEMORY_IN_CONFIG.test(relative(realPath(configDir), real));
  return isWithin(repository, real) && !repository.includes(real);
}
