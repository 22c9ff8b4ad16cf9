// A ticket is an empty file in the lock directory, named after the process that left it.
import { randomBytes } from "node:crypto";
import { errnoOf } from "@/lib/disk/files/fs-errors";
import { idOf } from "@/lib/disk/files/look";
import { birthOf, startTimeOf } from "@/lib/disk/system/system";

/** A holder touches its ticket every few seconds, unless it is stopped or stuck. */
export const SILENT_MS = 45_000;

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === "EPERM";
  }
}

let ownBirth: ReturnType<typeof birthOf> | undefined;

export function newTicketName(): string {
  ownBirth ??= birthOf(process.pid);
  const name = `${process.pid}-${randomBytes(4).toString("hex")}`;
  return ownBirth ? `${name}-${idOf(ownBirth.space)}-${ownBirth.tick}` : name;
}

/** Whether the process that left this ticket may still act on it. An id alone may since have gone to another. */
export function isTicketLive(name: string, touchedMs: number): boolean {
  const [id = "", , space, tick] = name.split("-");
  const pid = Number(id);
  const isRecent = Math.abs(Date.now() - touchedMs) < SILENT_MS;
  // From another container or boot, its process is out of our sight.
  if (space && space !== idOf(ownBirth?.space ?? "")) return isRecent;
  if (!isRunning(pid)) return false;
  if (space) return (birthOf(pid)?.tick ?? tick) === tick;
  return isRecent || !(startTimeOf(pid) > touchedMs);
}
