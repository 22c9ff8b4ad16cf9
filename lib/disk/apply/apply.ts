import type { Change, FileContent, Plan, Step } from "@/lib/changes/plan";
import { conflictIn } from "@/lib/changes/plan-builder";
import { writeError } from "@/lib/disk/files/fs-errors";
import { sha256 } from "@/lib/disk/files/look";
import { type History, recordedState } from "@/lib/disk/history/history";
import { recordUnseenVersions } from "@/lib/disk/history/outside-records";
import { inTurns, slicePause } from "@/lib/disk/in-slices";
import type { Lock } from "@/lib/disk/state/lock";
import { FlushBatch } from "@/lib/disk/state/write-durably";
import { UserError } from "@/lib/memory/errors";
import { mapInSteps } from "@/lib/memory/util/steps";
import { arrange } from "./arrange";
import { isBehindLink, isLink, readBeside } from "./folder-links";
import { settleAfterLostLock } from "./lost-lock";
import { commit, directoriesAt, ensureDirs, removeEmptyDirs, stage, temporaryFor } from "./place-file";
import { finish, rollBack } from "./settle";
import { fileInTheWayOf, type ownPath, ownPaths, withTargets } from "./targets";

export type OnProgress = (done: number, total: number) => void;

/** Steps between flushes. Each holds up to two files open until then. */
const BATCH = 64;
const NEW_FILE_MODE = 0o666 & ~process.umask();

/** The only code that writes a user's file. Call it under the lock, with targets checked. */
export async function applyPlan(history: History, lock: Lock, plan: Plan, onProgress?: OnProgress): Promise<Change> {
  const targeted = await inTurns(withTargets(removalsOfOtherCaseFirst(plan.steps)));
  const linkAt = ({ step, target }: (typeof targeted)[number]) =>
    (step.write ? step.write.link : isLink(target)) ? [target] : [];
  const links = (await inTurns(mapInSteps(targeted, linkAt))).flat();
  const ownPathOf = ownPaths();
  const inspected = await inTurns(
    mapInSteps(targeted, ({ step, target }) => inspect(step, target, links, plan, ownPathOf)),
  );
  const { steps, givingWay, createdDirs, formerDirs } = arrange(inspected, plan);
  try {
    const sightings = steps.map(({ file, before }) => ({ file, now: before }));
    await inTurns(recordUnseenVersions(history, sightings));
  } catch (error) {
    const { code, message } = writeError("the history", error);
    throw new UserError(code, `${message} Nothing was changed.`);
  }
  const change: Change = {
    ...history.stamper().now(),
    by: "dashboard",
    summary: plan.summary,
    undoes: plan.undoes,
    alsoUndoes: plan.alsoUndoes,
    rearranges: plan.rearranges,
    promotes: plan.promotes,
    createdDirs: createdDirs.length ? createdDirs : undefined,
    formerDirs,
    files: steps.map(({ file, before, after, movedTo, restores }) => ({
      file,
      before: stateOf(before),
      after: stateOf(after),
      movedTo,
      restores,
    })),
  };

  let done = 0;
  let at = "";
  const batch = new FlushBatch();
  const pause = slicePause();
  /** Resolves once all that `work` wrote is on disk. */
  const eachStep = async (work: (step: (typeof steps)[number], temporary: string) => void) => {
    for (const [position, step] of steps.entries()) {
      at = step.file;
      lock.confirm();
      work(step, temporaryFor(change.id, position, step.file));
      await pause();
      if (++done % BATCH > 0) continue;
      onProgress?.(done, steps.length * 3);
      await batch.flush();
    }
    await batch.flush();
  };
  try {
    await eachStep(({ before, after }) => {
      at = `the history of ${at}`;
      for (const content of [before, after])
        if (content) history.blobs.putInBatch(content.version, content.bytes, batch.add);
    });
    history.blobs.flushShelf();
    at = "the history";
    history.begin(change);
    for (const { file, before } of givingWay) {
      at = file;
      lock.confirm();
      commit(null, file, before?.version ?? null);
    }
    at = plan.dirs?.[0]?.path ?? at;
    ensureDirs(plan.dirs ?? []);
    await eachStep(({ file, after }, temporary) => after && stage(temporary, file, after, after.bytes, batch.add));
    await eachStep((step, temporary) => {
      if (!givingWay.includes(step)) commit(step.after && temporary, step.file, step.before?.version ?? null);
    });
    lock.confirm();
    removeEmptyDirs(plan.pruneDirs.filter((dir) => !isBehindLink(links, dir)));
    const changedDirs = formerDirs.filter(
      ({ path, mode }) => isBehindLink(links, path) || directoriesAt([path])[0]?.mode !== mode,
    );
    finish(history, { ...change, formerDirs: changedDirs.length ? changedDirs : undefined });
  } catch (error) {
    const { code, message } = writeError(at, error);
    await batch.flush().catch(() => {});
    if (!lock.isHeld()) {
      await lock.regain();
      const contents = steps.flatMap(({ before }) => before ?? []);
      throw new UserError(
        "busy",
        `The write lock was lost meanwhile. ${settleAfterLostLock(history, change, contents)}`,
      );
    }
    try {
      rollBack(history, change);
    } catch {
      throw new UserError(code, `${message} What was already written will be put back before the next change.`);
    }
    throw new UserError(code, code === "conflict" ? message : `${message} Nothing was changed.`);
  }
  history.purgeSecretsOf(change);
  return change;
}

function stateOf(content: FileContent | null) {
  const state = recordedState(content);
  return state && { ...state, relative: content?.relative };
}

function inspect(step: Step, file: string, links: string[], plan: Plan, ownPathOf: typeof ownPath) {
  const { write, expected, expectedLink } = step;
  const before = readBeside(links, file);
  if ((before?.version ?? null) !== expected || (expectedLink && before?.link && before.link !== expectedLink)) {
    if (!plan.undoes) throw conflictIn(step.file);
    throw new UserError(
      "conflict",
      `${step.file} has changed again since, so undoing would overwrite that. Nothing was changed. Undo the later change first, or restore a version in Activity.`,
    );
  }
  const inTheWay = write && !before && !isBehindLink(links, file) && fileInTheWayOf(file);
  if (inTheWay) {
    throw new UserError("bad-request", `${step.file} cannot be created: ${inTheWay} is a file. Nothing was changed.`);
  }
  // A rename would get past a read-only file, but the user made it so for a reason.
  if (write && before && !(before.mode & 0o200)) {
    throw new UserError("forbidden", `${step.file} is read-only. Nothing was changed.`);
  }
  const after: FileContent | null = write && {
    bytes: write.bytes,
    version: sha256(write.bytes),
    mtimeMs: write.mtimeMs === "now" ? Date.now() : write.mtimeMs,
    mode: write.mode ?? before?.mode ?? NEW_FILE_MODE,
    link: write.link,
    relative: write.relative,
  };
  const movedTo = step.movedTo && (isBehindLink(links, step.movedTo) ? step.movedTo : ownPathOf(step.movedTo));
  return { file, before, after, movedTo, restores: step.restores };
}

/** Where a disk ignores case, `memory.md` must go before `MEMORY.md` can come. */
function removalsOfOtherCaseFirst(steps: Step[]): Step[] {
  const created = new Set(steps.filter((step) => step.expected === null).map(({ file }) => file.toLowerCase()));
  const isInTheWay = (step: Step) => Number(!step.write && created.has(step.file.toLowerCase()));
  return steps.toSorted((a, b) => isInTheWay(b) - isInTheWay(a));
}
