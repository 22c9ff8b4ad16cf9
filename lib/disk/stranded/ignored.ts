import type { State } from "@/lib/disk/state/state";

const IGNORED = { name: "ignored-folders.json", empty: [] as string[] };

/** The real paths of the stranded folders that the user wants to hear no more of. */
export const ignoredFolders = (state: State) => new Set(state.read(IGNORED));

export function setIgnored(state: State, paths: string[], ignored: boolean): void {
  state.update(IGNORED, (old) => [...old.filter((path) => !paths.includes(path)), ...(ignored ? paths : [])]);
}
