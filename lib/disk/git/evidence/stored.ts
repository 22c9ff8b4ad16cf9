// The evidence on disk, one file for each project. It holds no text of a note: a citation is stored as its place.
import { idOf } from "@/lib/disk/files/look";
import type { State } from "@/lib/disk/state/state";
import type { Citation, Commit } from "@/lib/memory/citations";
import type { TextFile } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import type { Limit } from "./checkout";
import { modifiedMsOf } from "./written";

/** Raise it when the same commit and note would give other evidence. */
const METHOD = 3;

/** What is known of one project at one commit. */
export interface Known {
  head: string;
  limit: Limit | null;
  atMs: number;
  /** By `keyOf`. */
  files: Map<string, Citation[]>;
}

export const keyOf = memoize((file: TextFile) => `${file.version.slice(0, 16)} ${modifiedMsOf(file)} ${file.file}`);

type Row = Omit<Citation, "text" | "commits"> & { commits: number[] };

interface Stored extends Omit<Known, "files"> {
  method: number;
  commits: Commit[];
  files: Record<string, Row[]>;
}

const fileFor = (dir: string) => ({ name: `evidence/${idOf(dir)}.json`, empty: {} as Stored });

/** What was stored for those of `files` that are still as they were. */
export function readKnown(state: State, dir: string, head: string, files: TextFile[]): Known | null {
  const stored = state.read(fileFor(dir));
  if (stored.method !== METHOD || stored.head !== head) return null;
  const known: Known = { head, limit: stored.limit, atMs: stored.atMs, files: new Map() };
  try {
    for (const file of files) {
      const citations = stored.files[keyOf(file)]?.map((row) => ({
        ...row,
        text: file.text.slice(row.start, row.end),
        commits: row.commits.flatMap((at) => stored.commits[at] ?? []),
      }));
      if (citations) known.files.set(keyOf(file), citations);
    }
    return known;
  } catch {
    // Damaged, and it can be worked out again.
    return null;
  }
}

export function storeKnown(state: State, dir: string, known: Known): void {
  const commits: Commit[] = [];
  const places = new Map<string, number>();
  const placeOf = (commit: Commit) => {
    const place = places.get(commit.id) ?? commits.push(commit) - 1;
    places.set(commit.id, place);
    return place;
  };
  const rowOf = ({ text: _, ...citation }: Citation): Row => ({ ...citation, commits: citation.commits.map(placeOf) });
  const files = Object.fromEntries([...known.files].map(([key, citations]) => [key, citations.map(rowOf)]));
  try {
    state.write(fileFor(dir), { ...known, method: METHOD, commits, files }, { flush: false });
  } catch {
    // A full or read-only disk only makes the next look slower.
  }
}
