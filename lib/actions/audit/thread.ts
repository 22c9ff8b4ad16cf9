// The thread that shares the folder rules with the server. It keeps nothing, and ends when it has had no work for a while.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import type { Delegate, FolderJob, SentReports } from "@/lib/audit/folder-rules";
import { slicePause } from "@/lib/disk/in-slices";
import { filesOf } from "@/lib/memory/lookup";
import type { Note } from "@/lib/memory/model";

/** Some of a folder's notes. The last parcel brings the rest of the job. */
export interface Parcel {
  id: number;
  notes: Note[];
  job?: FolderJob;
}

export interface Answer {
  id: number;
  reports: SentReports;
}

/** On a folder with more text, one rule could hold the server up, so it always goes to the thread. */
const LARGE_FOLDER_BYTES = 500_000;
/** With this much waiting, the thread declines small folders, and the server checks them itself. */
const BUSY_BYTES = 1_000_000;
const NOTES_PER_PARCEL = 200;
const IDLE_MS = 3000;

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let lastId = 0;
let waitingBytes = 0;
const waiting = new Map<number, (reports: SentReports | null) => void>();

/** Starts the thread, unless it is running. The built command has its script beside it; run from source, there is none. */
export function startThread(): void {
  const script = join(dirname(fileURLToPath(import.meta.url)), "audit.worker.cjs");
  if (worker || !existsSync(script)) return;
  const started = new Worker(script);
  worker = started;
  started.on("message", ({ id, reports }: Answer) => waiting.get(id)?.(reports));
  // The server then does the jobs itself, and so meets and reports a rule's fault.
  started.on("error", () => started === worker && stopThread());
  restUntilNeeded();
}

function stopThread(): void {
  void worker?.terminate();
  worker = undefined;
  for (const settle of waiting.values()) settle(null);
}

function restUntilNeeded(): void {
  worker?.unref();
  clearTimeout(idle);
  idle = setTimeout(stopThread, IDLE_MS).unref();
}

/** Copying a large folder at once would itself hold the server up. */
async function send(to: Worker, id: number, job: FolderJob): Promise<void> {
  const { notes } = job.folder;
  const pause = slicePause();
  let at = 0;
  for (; at + NOTES_PER_PARCEL < notes.length; at += NOTES_PER_PARCEL) {
    to.postMessage({ id, notes: notes.slice(at, at + NOTES_PER_PARCEL) } satisfies Parcel);
    await pause();
  }
  to.postMessage({
    id,
    notes: notes.slice(at),
    job: { ...job, folder: { ...job.folder, notes: [] } },
  } satisfies Parcel);
}

export const offerToThread: Delegate = (job) => {
  const bytes = filesOf(job.folder).reduce((sum, { text }) => sum + text.length, 0);
  if (bytes > LARGE_FOLDER_BYTES) startThread();
  else if (!bytes || waitingBytes > BUSY_BYTES) return null;
  const to = worker;
  if (!to) return null;

  const id = ++lastId;
  clearTimeout(idle);
  to.ref();
  waitingBytes += bytes;
  return new Promise((resolve) => {
    waiting.set(id, (reports) => {
      waiting.delete(id);
      waitingBytes -= bytes;
      if (!waiting.size) restUntilNeeded();
      resolve(reports);
    });
    send(to, id, job).catch(() => waiting.get(id)?.(null));
  });
};
