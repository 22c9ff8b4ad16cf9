import { isInside } from "@/lib/memory/paths";
import type { Environment } from "./environment";
import { realPath } from "./look";
import type { State } from "./state/state";

/** Places outside a repository that it points to, and that the user agreed to show. */
export const TRUSTED = { name: "trusted.json", empty: [] as string[] };

/** The real paths that a repository may point to although they lie outside it. */
export const trustedPaths = (env: Environment, state: State) => [...state.read(TRUSTED), ...env.folders.map(realPath)];

export const isWithin = (boundary: string[], real: string) => boundary.some((root) => isInside(root, real));

/** Whether a link or import from inside `boundary` may be read. In `<config>` only Markdown may: it holds credentials. */
export function mayFollow(boundary: string[] | null, configDir: string | null, real: string): boolean {
  if (!boundary || boundary.includes(real)) return true;
  return configDir !== null && isInside(realPath(configDir), real) ? /\.md$/i.test(real) : isWithin(boundary, real);
}
