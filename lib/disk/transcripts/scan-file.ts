import { closeSync, constants, openSync, readSync } from "node:fs";
import { idOf, sha256 } from "@/lib/disk/files/look";
import { Calls, type Touch, type Written } from "./calls";
import { eachLine, parseJson, readLines, valueFinder } from "./lines";
import { asText, readMessage } from "./message";
import { inScope, type Scope } from "./scope";

interface Skipped {
  broken: number;
  huge: number;
  unknown: number;
}

/** What is known of one transcript, up to `offset`. */
export interface Scanned {
  offset: number;
  /** Of the bytes at the start and just before `offset`: tells a file that grew from one that was replaced. */
  fingerprint: string;
  /** The offsets of calls that still wait for their result. */
  openCalls: number[];
  /** The first message. A resumed or forked conversation starts with a copy of it. */
  first: { id: string; at: number; session: string } | null;
  touches: Touch[];
  skipped: Skipped;
  halfWritten: boolean;
}

export interface ScanJob {
  file: string;
  conversation: string;
  scope: Scope;
  previous: Scanned | undefined;
}

export interface ScanResult {
  scanned: Scanned;
  written: Written[];
  ended: boolean;
}

/** A large file is read in steps, so that progress moves and few texts are in memory at once. */
const STEP_BYTES = 32 * 1024 * 1024;
const SAMPLE_BYTES = 1024;
const [OPEN_BRACE, CLOSE_BRACE] = Buffer.from("{}");

function fingerprintOf(fd: number, offset: number): string {
  const length = Math.min(offset, SAMPLE_BYTES);
  const sample = Buffer.alloc(length * 2);
  readSync(fd, sample, 0, length, 0);
  readSync(fd, sample, length, length, offset - length);
  return sha256(sample).slice(0, 16);
}

export function withTranscript<T>(file: string, work: (fd: number) => T): T {
  // Non-blocking, in case a pipe took the file's place since it was listed.
  const fd = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    return work(fd);
  } finally {
    closeSync(fd);
  }
}

/** Reads the next step of a transcript. Only lines whose bytes name a memory file, or answer such a call, are parsed. */
export const scanFile = (job: ScanJob): ScanResult => withTranscript(job.file, (fd) => scan(fd, job));

function scan(fd: number, { conversation, scope, previous }: ScanJob): ScanResult {
  const kept = previous && previous.fingerprint === fingerprintOf(fd, previous.offset) ? previous : undefined;
  const isMemory = (file: string) => inScope(scope, file);
  const calls = new Calls(conversation, isMemory);
  const skipped = { broken: 0, huge: 0, unknown: 0, ...kept?.skipped };
  let first = kept?.first ?? null;

  for (const offset of kept?.openCalls ?? []) {
    readLines(fd, offset, offset + 1, (block) => {
      const message = readMessage(block.subarray(0, block.indexOf("\n")));
      if (typeof message === "object") calls.take(message, offset);
    });
  }
  const visit = (block: Buffer, blockOffset: number) => {
    const filesIn = valueFinder(block, "file_path");
    const answersIn = valueFinder(block, "tool_use_id");
    eachLine(block, (start, end) => {
      if (end - start < 2) return;
      const isWanted =
        block[start] !== OPEN_BRACE ||
        (block[end - 1] !== CLOSE_BRACE && block[end - 2] !== CLOSE_BRACE) ||
        filesIn(start, end).some(isMemory) ||
        (calls.open.size > 0 && answersIn(start, end).some((id) => calls.open.has(id))) ||
        (!first && block.subarray(start, end).includes('"message"'));
      const message = isWanted ? readMessage(block.subarray(start, end)) : "other";
      if (message === "other") return;
      if (typeof message === "string") return void skipped[message]++;
      const { line, at } = message;
      const session = asText(line.sessionId) ?? conversation;
      first ??= { id: idOf(`${asText(line.uuid) ?? session} ${at}`), at, session };
      calls.take(message, blockOffset + start);
    });
  };
  const from = kept?.offset ?? 0;
  const run = readLines(fd, from, from + STEP_BYTES, visit);
  const wholeTail = run.tail && parseJson(run.tail.toString()) !== undefined ? run.tail : null;
  if (wholeTail) visit(wholeTail, run.offset);
  const offset = run.offset + (wholeTail?.length ?? 0);

  const scanned: Scanned = {
    offset,
    fingerprint: fingerprintOf(fd, offset),
    openCalls: [...new Set([...calls.open.values()].map((call) => call.offset))],
    first,
    touches: [...(kept?.touches ?? []), ...calls.touches],
    skipped: { ...skipped, huge: skipped.huge + run.huge, unknown: skipped.unknown + calls.unknown },
    halfWritten: run.tail !== null && !wholeTail,
  };
  return { scanned, written: calls.written, ended: run.ended };
}
