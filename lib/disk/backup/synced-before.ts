import { isAbsolute } from "node:path";
import type { State } from "@/lib/disk/state/state";

/** The project root for each folder that we synced. The setting is lost with a checkout, and would take all trace along. */
export const SYNCED_BEFORE = {
  name: "synced-folders.json",
  empty: {} as Record<string, string>,
  keeps: (root: unknown) => typeof root === "string" && isAbsolute(root),
};

/** Replaces what is remembered for these project roots; a null folder forgets it. */
export function rememberSynced(state: State, folders: Map<string, string | null>): void {
  state.update(SYNCED_BEFORE, (old) =>
    Object.fromEntries([
      ...Object.entries(old).filter(([, root]) => !folders.has(root)),
      ...[...folders].flatMap(([root, dir]) => (dir ? [[dir, root]] : [])),
    ]),
  );
}
