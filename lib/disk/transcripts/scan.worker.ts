import { parentPort } from "node:worker_threads";
import type { ScanJob } from "./scan-file";
import { tryScan } from "./scanner";

parentPort?.on("message", (job: ScanJob) => parentPort?.postMessage(tryScan(job)));
