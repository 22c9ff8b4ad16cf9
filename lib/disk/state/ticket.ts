// A ticket is an empty file in the lock directory, named after the process that left it.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { errnoOf } from "@/lib/disk/fs-errors";
import { idOf } from "@/lib/disk/look";

/** A holder touches its ticket every few seconds, unless it is stopped or stuck. */
export const SILENT_MS = 45_000;

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === "EPERM";
  }
}

/** Linux only: the boot and container in which our process ids hold, and the tick at which this process began. */
function birthOf(pid: number): { space: string; tick: string } | null {
  try {
    const space = idOf(readFileSync("/proc/sys/kernel/random/boot_id", "utf8") + readlinkSync("/proc/self/ns/pid"));
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { space, tick: fields[0] === "Z" ? "ended" : (fields[19] ?? "") };
  } catch {
    return null;
  }
}

/** When a process began by the clock, or NaN if the system will not say. It starts a program, so ask rarely. */
function startTimeOf(pid: number): number {
  const options = { encoding: "utf8", stdio: "pipe", timeout: 10_000, windowsHide: true } as const;
  try {
    if (process.platform === "win32") {
      const script = `(Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('o')`;
      return Date.parse(execFileSync("powershell.exe", ["-NoProfile", "-Command", script], options).trim());
    }
    const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
    return Date.parse(`${execFileSync("/bin/ps", ["-o", "lstart=", "-p", `${pid}`], { ...options, env }).trim()} UTC`);
  } catch {
    return Number.NaN;
  }
}

let ownBirth: ReturnType<typeof birthOf> | undefined;

export function newTicketName(): string {
  ownBirth ??= birthOf(process.pid);
  const name = `${process.pid}-${randomBytes(4).toString("hex")}`;
  return ownBirth ? `${name}-${ownBirth.space}-${ownBirth.tick}` : name;
}

/** Whether the process that left this ticket may still act on it. An id alone may since have gone to another. */
export function isTicketLive(name: string, touchedMs: number): boolean {
  const [id = "", , space, tick] = name.split("-");
  const pid = Number(id);
  const isRecent = Math.abs(Date.now() - touchedMs) < SILENT_MS;
  // From another container or boot, its process is out of our sight.
  if (space && space !== ownBirth?.space) return isRecent;
  if (!isRunning(pid)) return false;
  if (space) return (birthOf(pid)?.tick ?? tick) === tick;
  return isRecent || !(startTimeOf(pid) > touchedMs);
}
