import { dirname } from "node:path";
import type { OnProgress } from "@/lib/disk/apply/apply";
import type { Workspace } from "@/lib/disk/workspace";
import { memoize } from "@/lib/memory/util/memoize";
import type { Written } from "./calls";
import { type Found, findTranscripts } from "./find-transcripts";
import { isUnchanged, LEDGER, type Ledger, type LedgerEntry, resumable, soundLedger } from "./ledger";
import type { Scanned } from "./scan-file";
import { scopeOf } from "./scope";

/** The transcripts on disk as last read. A new object whenever one of them changed. */
export interface Reading {
  entries: LedgerEntry[];
  unreadable: { file: string; problem: string }[];
}

/** Writes go to history whenever their texts reach this many characters. */
const HELD_CHARACTERS = 8_000_000;
/** Transcripts begun before their turn, so that no thread waits for this one. */
const READ_AHEAD = 8;

const progressOf = memoize((_workspace: Workspace) => ({
  ledger: undefined as Ledger | undefined,
  reading: null as Reading | null,
  queue: Promise.resolve() as Promise<unknown>,
}));

/** Null until the first catch-up has ended, and with `--no-transcripts`. */
export const readingOf = (workspace: Workspace) => progressOf(workspace).reading;

/**
 * Reads what is new in the transcripts and puts Claude's writes in history. Takes the lock: never call it under it.
 * With `slugDirs`, the caller knows that no transcript has changed elsewhere since the last catch-up.
 */
export function catchUpWithTranscripts(
  workspace: Workspace,
  onProgress?: OnProgress,
  slugDirs?: Set<string>,
): Promise<void> {
  if (!workspace.env.transcripts) return Promise.resolve();
  const progress = progressOf(workspace);
  const result = progress.queue.then(() => catchUp(workspace, onProgress, slugDirs));
  progress.queue = result.catch(() => {});
  return result;
}

async function catchUp(workspace: Workspace, onProgress?: OnProgress, slugDirs?: Set<string>): Promise<void> {
  const { state, model, env } = workspace;
  const progress = progressOf(workspace);
  const stored = progress.ledger ?? soundLedger(state.read(LEDGER));
  const folders = [...new Set([...stored.folders, ...scopeOf(model).folders])];
  const known = new Map(
    (folders.length > stored.folders.length ? [] : stored.entries).map((entry) => [entry.file, entry]),
  );
  const configDirs = model.configDirs.map(({ path }) => path);
  const earlier = known.size && !progress.reading?.unreadable.length ? progress.reading?.entries : undefined;
  const found = await findTranscripts(configDirs, slugDirs && earlier && { slugDirs, earlier });
  const changed = found.filter((transcript) => !isUnchanged(known.get(transcript.file), transcript));
  const mayStore = !env.readOnly && !state.problem;
  const unreadable = changed.length ? await scanAll(workspace, changed, known, { folders, mayStore, onProgress }) : [];

  const entries = found.flatMap(({ file }) => known.get(file) ?? []);
  const elsewhere = [...known.values()].filter(({ slugDir }) => !configDirs.includes(dirname(dirname(slugDir))));
  const ledger = { folders, entries: [...entries, ...elsewhere] };
  const isSame = changed.length === unreadable.length && ledger.entries.length === stored.entries.length;
  progress.ledger = ledger;
  if (!isSame || progress.reading?.unreadable.length !== unreadable.length) progress.reading = { entries, unreadable };
  // Last, so that after a crash the writes that had not reached history are read again.
  if (!isSame && mayStore) state.write(LEDGER, ledger, { flush: false });
}

async function scanAll(
  workspace: Workspace,
  changed: Found[],
  known: Map<string, LedgerEntry>,
  { folders, mayStore, onProgress }: { folders: string[]; mayStore: boolean; onProgress?: OnProgress },
): Promise<Reading["unreadable"]> {
  const { openScanner } = await import("./scanner");
  const scope = { ...scopeOf(workspace.model), folders };
  const startOf = (found: Found) => resumable(known.get(found.file), found);
  const bytes = changed.reduce((sum, found) => sum + found.size - (startOf(found)?.offset ?? 0), 0);
  const scanner = openScanner(bytes);
  const recording = import("./record-writes");
  const unreadable: Reading["unreadable"] = [];
  let held = [] as Written[];
  let heldCharacters = 0;
  let done = 0;
  const step = ({ file, conversation }: Found, previous: Scanned | undefined) =>
    scanner.scan({ file, conversation, scope, previous });
  try {
    const begun = changed.slice(0, READ_AHEAD).map((found) => step(found, startOf(found)));
    for (const [position, found] of changed.entries()) {
      const ahead = changed[position + READ_AHEAD];
      if (ahead) begun.push(step(ahead, startOf(ahead)));
      for (let previous = startOf(found), first = begun.shift(), ended = false; !ended; first = undefined) {
        const answer = await (first ?? step(found, previous));
        if ("problem" in answer) {
          unreadable.push({ file: found.file, problem: answer.problem });
          break;
        }
        done += answer.scanned.offset - (previous?.offset ?? 0);
        ({ scanned: previous, ended } = answer);
        if (ended) known.set(found.file, { ...found, scanned: previous });
        for (const write of mayStore ? answer.written : []) {
          held.push(write);
          heldCharacters += (write.before?.length ?? 0) + (write.after?.length ?? 0) + write.fragment.length;
        }
        if (heldCharacters > HELD_CHARACTERS) {
          await (await recording).recordWrites(workspace, held);
          held = [];
          heldCharacters = 0;
        }
        onProgress?.(Math.min(done, bytes), bytes + 1);
      }
    }
    if (held.length) await (await recording).recordWrites(workspace, held);
    return unreadable;
  } finally {
    onProgress?.(bytes + 1, bytes + 1);
    await scanner.close();
  }
}
