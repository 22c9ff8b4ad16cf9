import { basename, join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { listDir, statOf, subDirs } from "@/lib/disk/files/look";

export interface Found {
  file: string;
  /** The directory under `<config>/projects`. */
  slugDir: string;
  /** As the file's place says: a sub-agent's transcript belongs to the conversation that started it. */
  conversation: string;
  isAgent: boolean;
  size: number;
  inode: number;
  mtimeMs: number;
  bornMs: number;
}

const AGENT_DEPTH = 3;
const NAMES_PER_SLICE = 200;

function agentFiles(dir: string, depth: number): string[] {
  return listDir(dir).flatMap((entry) => {
    if (entry.isDirectory()) return depth ? agentFiles(join(dir, entry.name), depth - 1) : [];
    return entry.name.endsWith(".jsonl") ? [join(dir, entry.name)] : [];
  });
}

/** Look only in these slug directories, and take the others to be as they were. */
interface Narrowed {
  slugDirs: Set<string>;
  earlier: Found[];
}

/** Every transcript, oldest first, so that an original comes before its fork. */
export async function findTranscripts(configDirs: string[], only?: Narrowed): Promise<Found[]> {
  const kept = only?.earlier.filter(({ slugDir }) => !only.slugDirs.has(slugDir));
  const found = new Map(kept?.map((transcript) => [transcript.file, transcript]));
  const add = (file: string, slugDir: string, conversation: string, isAgent: boolean) => {
    const stats = statOf(file);
    if (!stats?.isFile()) return;
    const { size, ino: inode, mtimeMs } = stats;
    const bornMs = Math.min(stats.birthtimeMs || mtimeMs, mtimeMs);
    found.set(file, { file, slugDir, conversation, isAgent, size, inode, mtimeMs, bornMs });
  };
  let looked = 0;
  for (const projects of configDirs.map((dir) => join(dir, "projects"))) {
    for (const slugDir of subDirs(projects).map((slug) => join(projects, slug))) {
      if (only && !only.slugDirs.has(slugDir)) continue;
      for (const { name } of listDir(slugDir)) {
        if (name.endsWith(".jsonl")) add(join(slugDir, name), slugDir, basename(name, ".jsonl"), /^agent-/.test(name));
        else if (name !== "memory") {
          for (const file of agentFiles(join(slugDir, name, "subagents"), AGENT_DEPTH)) add(file, slugDir, name, true);
        }
        if (++looked % NAMES_PER_SLICE === 0) await yieldToOthers();
      }
    }
  }
  return [...found.values()].sort((a, b) => a.bornMs - b.bornMs);
}
