import { join } from "node:path";
import { planInSteps } from "@/lib/actions/plan-in-turns";
import { heldIn } from "@/lib/changes/merge/files";
import { type ClashChoice, type MergedFile, mergeIntoInSteps } from "@/lib/changes/merge/merge";
import { suffixFor, withSuffix } from "@/lib/changes/merge/names";
import type { Plan } from "@/lib/changes/plan";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { restoreInstruction } from "@/lib/changes/restore/instruction";
import { fileInTheWayOf } from "@/lib/disk/apply/targets";
import { isClientFile } from "@/lib/disk/backup/all-files";
import { type LeftOutWhy, type Past, pastsOf, whyOld } from "@/lib/disk/backup/known-versions";
import type { Backup, BackupFile, BackupFolder } from "@/lib/disk/backup/read-backup";
import { realPath } from "@/lib/disk/files/look";
import { purgedSecretTest } from "@/lib/disk/history/purge";
import { readFolder } from "@/lib/disk/model/read-folder";
import { startScan } from "@/lib/disk/model/read-model";
import { isWindows } from "@/lib/disk/system/system";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { filesOf, findFolder } from "@/lib/memory/lookup";
import { type Folder, type FolderSource, INDEX_NAME } from "@/lib/memory/model";
import { type Mapping, mapPath } from "@/lib/memory/path-map";
import { plural } from "@/lib/memory/text/words";
import { atOnce, mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { callOuts, type RestoredFolder, restoreNotices, some } from "./restore-report";
import { destinationOf, projectsLeftWithout } from "./restore-target";

export interface RestoreOptions {
  mappings: Mapping[];
  /** Also what history knows as older or deleted. */
  includeOld?: boolean;
  /** Apply the mappings to paths inside notes too. */
  replacePaths?: boolean;
  /** Directories of the zip to leave out. */
  skip?: string[];
  /** For different files of one name, by their name in the zip. */
  choices?: Record<string, ClashChoice>;
}

interface Restoring extends RestoreOptions {
  plan: PlanBuilder;
  pasts: Map<string, Past>;
  holdsPurgedSecret(bytes: Uint8Array): boolean;
}

/** The plan that merges a backup into this machine, and what it does with each folder. Writes nothing. */
export const planRestore = (...restore: Parameters<typeof planRestoreInSteps>) =>
  atOnce(planRestoreInSteps(...restore));

export function* planRestoreInSteps(workspace: Workspace, backup: Backup, options: RestoreOptions) {
  const { model, env, state, history } = workspace;
  const scan = startScan(env, state, model);
  const known = { pasts: pastsOf(history), holdsPurgedSecret: purgedSecretTest(state) };
  const folders: RestoredFolder[] = [];

  const planned = yield* planInSteps(workspace, function* (plan) {
    for (const folder of backup.folders) {
      yield;
      const { source, remark } = destinationOf(folder, model, scan, options.mappings);
      const { dir, role } = folder;
      const from = "project" in role ? role.project : folder.path;
      const isTaken = source && !options.skip?.includes(dir);
      const restore = role.kind === "instructions" ? restoreInstructions : restoreMemory;
      const report: RestoredFolder = {
        dir,
        kind: role.kind,
        from,
        mapped: mapPath(options.mappings, from),
        to: source?.path ?? null,
        remark,
        files: [],
        leftOut: [],
      };
      folders.push(report);
      try {
        yield* plan.attemptInSteps(function* () {
          if (isTaken) Object.assign(report, yield* restore({ ...options, ...known, plan }, folder, source));
          return dir;
        });
      } catch (error) {
        // One folder's fault must not keep the others from coming back.
        if (!(error instanceof UserError)) throw error;
        Object.assign(report, { to: null, remark: `Not restored. ${error.message}` });
      }
      const without = isTaken ? projectsLeftWithout(folder, source, model, scan, options.mappings) : [];
      if (without.length) {
        plan.notice(
          `${dir} was also the memory of ${some(without)}. Links and settings are not restored: to share it again, use "move --share" or set autoMemoryDirectory there.`,
        );
      }
    }
    return "";
  });
  const calledOut = callOuts(model, planned.steps, folders);
  const plan: Plan = {
    ...planned,
    outline: undefined,
    summary: `Restore ${plural(planned.steps.length, "file")} from the backup of ${backup.createdAt.slice(0, 10)}`,
    notices: [...restoreNotices(folders, calledOut), ...backup.warnings, ...planned.notices],
  };
  return { plan, folders, ...calledOut };
}

const writeOf = ({ bytes, mtimeMs, private: isPrivate }: BackupFile) => ({
  bytes,
  mtimeMs,
  mode: isPrivate ? 0o600 : undefined,
});

function* leftOutOf(restoring: Restoring, files: BackupFile[], dir: string, isWiped: boolean) {
  const { plan, pasts, includeOld, holdsPurgedSecret } = restoring;
  const reasonFor = (file: BackupFile): LeftOutWhy | null => {
    const target = join(dir, file.path);
    const here = heldIn(plan, target);
    if (here === "unreadable") return null;
    if (here && Buffer.compare(here.bytes, file.bytes) === 0) return null;
    if (holdsPurgedSecret(file.bytes)) return "purged";
    // An earlier restore may have kept it beside another of its name.
    const beside = withSuffix(target, suffixFor(1));
    const besidePast = pasts.get(beside);
    if (besidePast?.versions.has(file.sha256)) return whyOld(besidePast, file, plan.content(beside), isWiped);
    return whyOld(pasts.get(pasts.has(target) || !here ? target : realPath(target)), file, here, isWiped);
  };
  const reasons = yield* mapInSteps(includeOld ? [] : files, (file) => {
    const why = reasonFor(file);
    return why ? [{ path: file.path, why }] : [];
  });
  return reasons.flat();
}

function* admitted(plan: PlanBuilder, folder: Folder, files: BackupFile[]): Steps<BackupFile[]> {
  const taken = yield* mapInSteps(files, (file) => {
    // On Windows a colon would name a hidden stream of another file.
    const path = isWindows() ? file.path.replace(/[:*?"<>|]/g, "-") : file.path;
    const target = join(folder.path, path);
    const inTheWay = fileInTheWayOf(target);
    if (inTheWay) {
      plan.notice(`${inTheWay} is a file, so nothing can be restored beneath it.`);
      return [];
    }
    if (!isClientFile(plan.model, folder, target)) return [{ ...file, path }];
    plan.notice(`${target} is not restored: a backup never writes Claude Code's settings, credentials or transcripts.`);
    return [];
  });
  return taken.flat();
}

function* restoreMemory(restoring: Restoring, { dir, files: all }: BackupFolder, source: FolderSource) {
  const { plan, choices = {}, mappings, replacePaths } = restoring;
  const folder = findFolder(plan.model, source.id) ?? readFolder(source);
  const files = yield* admitted(plan, folder, all);
  const leftOut = yield* leftOutOf(restoring, files, folder.path, filesOf(folder).length === 0);
  const report = yield* mergeIntoInSteps(
    plan,
    folder,
    files.map((file) => ({ path: file.path, ...writeOf(file) })),
    {
      omit: leftOut.map(({ path }) => path),
      choices: Object.fromEntries(files.map(({ path }) => [path, choices[`${dir}/${path}`] ?? "both"])),
      replace: replacePaths ? mappings : [],
    },
  );
  const namesIndex = (list: { path: string }[]) => list.some(({ path }) => path === INDEX_NAME);
  const outcome = report.index === "unchanged" ? ("identical" as const) : report.index;
  const isMerged = namesIndex(files) && !namesIndex(leftOut) && !namesIndex(report.files);
  const index = isMerged ? [{ path: INDEX_NAME, to: INDEX_NAME, outcome }] : [];
  return { files: [...index, ...report.files], leftOut };
}

function* restoreInstructions(restoring: Restoring, { dir, files }: BackupFolder, config: FolderSource) {
  const { plan, choices = {} } = restoring;
  const isWiped = !files.some(({ path }) => plan.exists(join(config.path, path)));
  const leftOut = yield* leftOutOf(restoring, files, config.path, isWiped);
  const omitted = new Set(leftOut.map(({ path }) => path));
  const restored = files
    .filter(({ path }) => !omitted.has(path))
    .map((file): MergedFile => {
      const target = join(config.path, file.path);
      const { suffix, outcome } = restoreInstruction(plan, target, writeOf(file), choices[`${dir}/${file.path}`]);
      // Links under the config directory are the user's own, as with a CLAUDE.md kept among dotfiles.
      plan.allow(realPath(target + suffix));
      return { path: file.path, to: file.path + suffix, outcome };
    });
  return { files: restored, leftOut };
}
