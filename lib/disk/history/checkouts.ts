import { dirname } from "node:path";
import { checkoutFinder } from "@/lib/disk/git/checkout-files";
import { checkoutBetween, type GitChange, logPosition, waitForGit } from "@/lib/disk/git/checkout-moves";
import { slicePause } from "@/lib/disk/in-slices";
import type { StateFile } from "@/lib/disk/state/state";
import type { Workspace } from "@/lib/disk/workspace";
import { instructionFiles, linkedFilesOf } from "@/lib/memory/lookup";
import { isMarkdownPath } from "@/lib/memory/paths";

/** By checkout: how far git's log of it had come at our last look. */
const LOG_POSITIONS: StateFile<Record<string, number>> = {
  name: "history/checkouts.json",
  empty: {},
  keeps: (position) => typeof position === "number",
};

/** Every checkout that holds a file of which history is kept, or may on another branch, once git is done with it. */
export async function settledCheckouts({ model, state }: Workspace): Promise<string[]> {
  const files = [...instructionFiles(model).values(), ...model.folders.flatMap(linkedFilesOf)];
  const dirs = [
    ...Object.keys(state.read(LOG_POSITIONS)),
    ...model.projects.flatMap(({ root }) => root ?? []),
    ...model.folders.map(({ path }) => path),
    ...files.map(({ realFile }) => dirname(realFile)),
  ];
  const checkoutOf = checkoutFinder();
  const pause = slicePause();
  const roots = new Set<string>();
  for (const dir of dirs) {
    const root = checkoutOf(dir);
    if (root && !roots.has(root)) await waitForGit(root);
    if (root) roots.add(root);
    await pause();
  }
  return [...roots];
}

/** Gives `look` what git did in these checkouts since the last look, with the model level. Call it under the lock. */
export async function withCheckouts<T>(
  workspace: Workspace,
  roots: string[],
  look: (checkouts: GitChange[]) => T | Promise<T>,
): Promise<T> {
  const known = workspace.state.read(LOG_POSITIONS);
  const positions: typeof known = {};
  const checkouts: GitChange[] = [];
  const pause = slicePause();
  for (const root of roots) {
    const position = logPosition(root);
    positions[root] = position;
    const last = known[root] ?? position;
    const checkout = last !== position && (await checkoutBetween(root, last, position));
    if (checkout) checkouts.push(checkout);
    await pause();
  }
  // The watch may not have reported all of it yet, and the next look would no longer know whose doing it was.
  const written = checkouts.flatMap(({ files }) => [...files]).filter(isMarkdownPath);
  if (written.length) workspace.refresh(written, { rediscover: true });

  const result = await look(checkouts);
  if (roots.some((root) => known[root] !== positions[root])) workspace.state.write(LOG_POSITIONS, positions);
  return result;
}
