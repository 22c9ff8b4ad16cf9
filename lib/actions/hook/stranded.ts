import type { Environment } from "@/lib/disk/environment";
import { findLost } from "@/lib/disk/lost/find-lost";
import { clearlyBelongs } from "@/lib/disk/lost/suggest";
import { readFolder } from "@/lib/disk/model/read-folder";
import { readOutline, startScan } from "@/lib/disk/model/read-model";
import { State } from "@/lib/disk/state/state";
import { shellWord } from "@/lib/disk/system/system";
import { getFolder } from "@/lib/memory/lookup";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { atOnce } from "@/lib/memory/util/steps";

const MOST_OFFERS = 3;

/** For each stranded folder that clearly belongs to the project at `root`, the command that brings it back. */
export async function offersFor(given: Environment, root: string): Promise<string[]> {
  const env = { ...given, projects: [root] };
  const state = new State(env.stateDir);
  // Only the notes of folders that no project loads are read.
  const { withoutNotes } = atOnce(readOutline(env, state));
  const loaded = new Set(withoutNotes.projects.flatMap((it) => (it.leftover ? [] : it.loadsFolderId)));
  const folders = withoutNotes.folders.map((it) => (it.agent || loaded.has(it.id) ? it : readFolder(it, it)));
  const model = { ...withoutNotes, folders };

  const scan = startScan(env, state, model);
  const offers: string[] = [];
  for (const lost of findLost({ env, state, model })) {
    const folder = getFolder(model, lost.folderId);
    if (lost.ignored || folder.agent || !(await clearlyBelongs(scan, model, folder, lost, root))) continue;
    const origin = withTilde(lost.origin === root ? folder.path : lost.origin, env.home);
    const command = `npx memory-dashboard move ${shellWord(folder.path)} ${shellWord(root)}`;
    const count = offers.push(
      `This project has no memory, but the memory of ${origin} (${plural(lost.fileCount, "file")}) seems to be its own. ` +
        `To bring it back, run this and then /clear:\n${command}`,
    );
    if (count === MOST_OFFERS) break;
  }
  return offers;
}
