import { join } from "node:path";
import { lstatOf, selfAndParents } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { checkoutRoot } from "@/lib/disk/repository";
import { managedDir } from "@/lib/disk/system/system";
import { loadedBody } from "@/lib/memory/client/load";
import { reachesClaude } from "@/lib/memory/client/what-loads";
import type { InstructionFile } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { InstructionList, type Origin } from "./instruction-list";
import type { WorkDir } from "./settings";
import { settingsFiles, silencerOf } from "./settings-files";

const NAMES = ["CLAUDE.md", ".claude", "AGENTS.md", "CLAUDE.local.md"];
const USERS_OWN: Origin = { boundary: null, workDir: null };

/** The instruction files that load at the start, in the client's order; with no place, those that load everywhere. */
export function readInstructions(scan: Scan, configDir: string, place: WorkDir | null, excludes: string[]) {
  if (silencerOf(scan, settingsFiles(scan, configDir, place))) return { instructions: [], missingImports: [] };
  const list = new InstructionList(scan, configDir, excludes);
  const managed: Origin = { boundary: null, workDir: place?.dir ?? configDir, isManaged: true };
  const instructions = [
    ...list.take(join(managedDir(), "CLAUDE.md"), { ...managed, scope: "managed" }),
    ...list.takeRules(join(managedDir(), ".claude", "rules"), managed),
    ...list.take(join(configDir, "CLAUDE.md"), { ...USERS_OWN, scope: "user" }),
    ...list.takeRules(join(configDir, "rules"), USERS_OWN),
    ...(place ? projectInstructions(scan, list, place) : []),
  ];
  return { instructions, missingImports: list.missingImports };
}

function projectInstructions(scan: Scan, list: InstructionList, place: WorkDir): InstructionFile[] {
  const levels = selfAndParents(place.dir)
    .reverse()
    .filter((dir) => scan.once(`may instruct ${dir}`, () => NAMES.some((name) => lstatOf(join(dir, name)))))
    .map((dir) => {
      const level = levelAt(scan, list, place, dir);
      const files = [...level.shared("CLAUDE.md"), ...level.rules(), ...level.local()];
      return { files, agentsFiles: () => level.shared("AGENTS.md") };
    });
  const found = levels.flatMap(({ files }) => files);
  const loaded = found.filter(reachesClaude);
  if (loaded.some(({ scope }) => scope !== "rule" && scope !== "import")) return found;

  // AGENTS.md stands in for a missing CLAUDE.md, except where it only repeats a rule.
  const said = new Set(loaded.map(({ text }) => loadedBody(text)));
  const isNew = ({ text }: InstructionFile) => !text || !said.has(loadedBody(text));
  return levels.flatMap(({ files, agentsFiles }) => [...files, ...agentsFiles().filter(isNew)]);
}

/** Ways to take the instruction files of one directory on the way down to the working directory. */
function levelAt(scan: Scan, list: InstructionList, place: WorkDir, dir: string) {
  const checkoutOf = (path: string) => scan.once(`checkout ${path}`, () => checkoutRoot(path));
  const own = checkoutOf(dir) ?? (dir === place.dir ? dir : null);
  const origin = { boundary: own ? [own, ...scan.trusted] : null, workDir: place.dir };
  const scope = dir === place.dir ? "project" : "parent";
  // A worktree inside its repository has its own copy of all that is committed.
  const worktree = checkoutOf(place.dir);
  const isCopied = worktree && isInside(place.root, worktree) && isInside(place.root, dir) && !isInside(worktree, dir);
  return {
    shared: (name: string) =>
      isCopied ? [] : [dir, join(dir, ".claude")].flatMap((at) => list.take(join(at, name), { ...origin, scope })),
    rules: () => (isCopied ? [] : list.takeRules(join(dir, ".claude", "rules"), origin)),
    local: () => list.take(join(dir, "CLAUDE.local.md"), { ...origin, scope: "local" }),
  };
}
