import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { causeOf } from "@/lib/disk/files/fs-errors";
import { type ScanJob, type ScanResult, scanFile } from "./scan-file";

type Answer = ScanResult | { problem: string };

/** Less than this is read sooner than a thread starts. */
const WORTH_A_THREAD = 2 * 1024 * 1024;
/** From this much on, a second thread pays for its start and its memory. */
const WORTH_TWO = 128 * 1024 * 1024;

export function tryScan(job: ScanJob): Answer {
  try {
    return scanFile(job);
  } catch (error) {
    return { problem: causeOf(error) };
  }
}

/** A worker, and the jobs that wait for its answer, which come in order. */
function startThread(script: string) {
  const worker = new Worker(script, { resourceLimits: { maxYoungGenerationSizeMb: 8 } });
  const waiting: ((answer: Answer) => void)[] = [];
  let failure: Answer | undefined;
  worker.on("message", (answer) => waiting.shift()?.(answer));
  worker.on("error", (error) => {
    failure = { problem: causeOf(error) };
    for (const answer of waiting.splice(0)) answer(failure);
  });
  const scan = (job: ScanJob) =>
    new Promise<Answer>((answer) => {
      if (failure) return answer(failure);
      waiting.push(answer);
      worker.postMessage(job);
    });
  return { worker, waiting, scan };
}

/** Runs jobs, off the main thread when there are many `bytes` to read. */
export function openScanner(bytes: number) {
  // The built command has the worker beside it; run from source, there is none.
  const script = join(dirname(fileURLToPath(import.meta.url)), "scan.worker.cjs");
  const wanted = bytes > WORTH_TWO && availableParallelism() > 1 ? 2 : Number(bytes > WORTH_A_THREAD);
  const threads = Array.from({ length: existsSync(script) ? wanted : 0 }, () => startThread(script));
  return {
    scan(job: ScanJob): Promise<Answer> {
      const [idlest] = threads.toSorted((a, b) => a.waiting.length - b.waiting.length);
      return idlest ? idlest.scan(job) : yieldToOthers(tryScan(job));
    },
    close: () => Promise.all(threads.map(({ worker }) => worker.terminate())),
  };
}
