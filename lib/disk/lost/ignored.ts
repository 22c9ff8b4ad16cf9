import { statOf } from "@/lib/disk/files/look";
import type { State } from "@/lib/disk/state/state";

const IGNORED = { name: "ignored-folders.json", empty: [] as string[] };

/** Which directory was at each ignored path. A path that is not listed here stands for whatever is there. */
const IDENTITIES = {
  name: "ignored-identities.json",
  empty: {} as Record<string, string>,
  keeps: (identity: unknown) => typeof identity === "string",
};

function identityOf(path: string): string | undefined {
  const stats = statOf(path);
  return stats && `${stats.ino}:${stats.birthtimeMs}`;
}

/** The real paths of the stranded folders that the user wants to hear no more of. A later folder there is another. */
export function ignoredFolders(state: State): Set<string> {
  const identities = state.read(IDENTITIES);
  return new Set(state.read(IGNORED).filter((path) => !identities[path] || identities[path] === identityOf(path)));
}

export function setIgnored(state: State, paths: string[], ignored: boolean): void {
  const others = state.read(IGNORED).filter((path) => !paths.includes(path));
  const known = state.read(IDENTITIES);
  const identities = [
    ...others.map((path) => [path, known[path] ?? identityOf(path)]),
    ...(ignored ? paths : []).map((path) => [path, identityOf(path)]),
  ];
  state.write(IDENTITIES, Object.fromEntries(identities));
  state.write(IGNORED, ignored ? [...others, ...paths] : others);
}
