import { parentPort } from "node:worker_threads";
import { reportsToSend } from "@/lib/audit/folder-rules";
import { pathProbe } from "@/lib/disk/files/look";
import type { Note } from "@/lib/memory/model";
import type { Answer, Parcel } from "./thread";

const arriving = new Map<number, Note[]>();

parentPort?.on("message", async ({ id, notes: more, job }: Parcel) => {
  const notes = (arriving.get(id) ?? []).concat(more);
  if (!job) return void arriving.set(id, notes);
  arriving.delete(id);
  const reports = await reportsToSend({ ...job, folder: { ...job.folder, notes } }, pathProbe());
  parentPort?.postMessage({ id, reports } satisfies Answer);
});
