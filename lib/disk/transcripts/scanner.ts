import { once } from "node:events";
import { existsSync } from "node:fs";
import { setImmediate as yieldToRequests } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { causeOf } from "@/lib/disk/fs-errors";
import { type ScanJob, type ScanResult, scanFile } from "./scan-file";

type Answer = ScanResult | { problem: string };

/** Less than this is read sooner than a thread starts. */
const WORTH_A_THREAD = 2 * 1024 * 1024;

export function tryScan(job: ScanJob): Answer {
  try {
    return scanFile(job);
  } catch (error) {
    return { problem: causeOf(error) };
  }
}

/** Takes one job at a time, off the main thread when there are many `bytes` to read. */
export function openScanner(bytes: number) {
  // The built command has the worker beside it; run from source, there is none.
  const script = new URL("scan.worker.js", import.meta.url);
  const worker =
    bytes > WORTH_A_THREAD && existsSync(script)
      ? new Worker(script, { resourceLimits: { maxYoungGenerationSizeMb: 8 } })
      : null;
  return {
    async scan(job: ScanJob): Promise<Answer> {
      if (!worker) return yieldToRequests(tryScan(job));
      worker.postMessage(job);
      return (await once(worker, "message"))[0];
    },
    close: () => worker?.terminate(),
  };
}
