import { statSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { causeOf, isAbsent } from "@/lib/disk/files/fs-errors";
import { listOrThrow, lstatOf, realPath, selfAndParents, statOf } from "@/lib/disk/files/look";
import { reach } from "@/lib/disk/system/mounts";
import { isWindows } from "@/lib/disk/system/system";
import type { ProjectStatus } from "@/lib/memory/model";
import { isWindowsPath } from "@/lib/memory/paths";

export interface Verdict {
  status: ProjectStatus;
  reason: string;
}

/** Where drives, other users' homes and containers' work appear. What is not in one may just not be here now. */
const HOLDS_MOUNTS =
  /^\/(?:mnt|media(?:\/[^/]+)?|run\/media(?:\/[^/]+)?|Volumes|home|Users|net|usr\/src)$|^[a-z]:\\Users$/i;
/** Most machines have these, and containers keep their work in them, so finding one here proves nothing. */
const SYSTEM_DIR =
  /^\/(?!tmp$)[^/]+$|^\/(?:var\/(?:www|lib|app|task)|usr\/(?:local|share)(?:\/src)?|go\/src|home\/[^/]+)$/;
const MOUNT_POINT = /^\/(?:mnt|media|run\/media|Volumes)\/[^/]+(?:\/[^/]+)?$/;

export const OTHER_SYSTEM: Verdict = { status: "unknown", reason: "It is a path of another operating system." };

/** Whether a project's directory is here, is gone, or cannot be told. */
export function followTrail(path: string, home: string): Verdict {
  if (isWindowsPath(path) !== isWindows() || !isAbsolute(path)) return OTHER_SYSTEM;
  for (const step of selfAndParents(path)) {
    try {
      reach(step);
      if (!statSync(step).isDirectory()) continue;
      return step === path ? { status: "present", reason: "The directory is there." } : trailEndsAt(step, home);
    } catch (error) {
      if (!isAbsent(error)) return { status: "unknown", reason: `${step} cannot be checked: ${causeOf(error)}.` };
      if (lstatOf(step)) return { status: "unknown", reason: `${step} is a link that leads nowhere.` };
    }
  }
  return { status: "unknown", reason: "Its drive is not connected." };
}

/** The verdict on something that is not in `dir`, the last directory on its way that exists. */
export function trailEndsAt(dir: string, home: string): Verdict {
  let isEmpty: boolean;
  try {
    isEmpty = listOrThrow(dir).length === 0;
  } catch (error) {
    return { status: "unknown", reason: `${dir} cannot be read: ${causeOf(error)}.` };
  }
  const real = realPath(dir);
  const isMount = dirname(real) === real || statOf(real)?.dev !== statOf(dirname(real))?.dev;
  if (
    real !== realPath(home) &&
    (isMount || HOLDS_MOUNTS.test(dir) || SYSTEM_DIR.test(dir) || (isEmpty && MOUNT_POINT.test(dir)))
  ) {
    const reason = `The trail ends at ${dir}, so it may be in a container, on another machine or on a drive that is not mounted.`;
    return { status: "unknown", reason };
  }
  return { status: "missing", reason: `${dir} is readable and no longer holds it.` };
}
