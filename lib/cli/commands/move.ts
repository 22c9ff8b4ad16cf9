import { join, resolve } from "node:path";
import type { MergeReport } from "@/lib/changes/merge/merge";
import type { Plan } from "@/lib/changes/plan";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { applyFromCommand, planJson } from "@/lib/cli/apply-plan";
import type { Invocation } from "@/lib/cli/invocation";
import { printJson } from "@/lib/cli/terminal";
import { placeOf } from "@/lib/disk/context";
import { expandHome } from "@/lib/disk/environment";
import { isDirectory, lstatOf, realPath, statOf } from "@/lib/disk/look";
import { startScan } from "@/lib/disk/read-model";
import { checkoutRoot } from "@/lib/disk/repository";
import { defaultMemoryDir, readSettings } from "@/lib/disk/settings";
import { destinationFor, placeToShare, refuseOwnFolder } from "@/lib/disk/stranded/destination";
import { findSources } from "@/lib/disk/stranded/find-source";
import { reconnect } from "@/lib/disk/stranded/reconnect";
import { endSharing, rememberSharer, share, sharingLinks } from "@/lib/disk/stranded/share";
import { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { findProject } from "@/lib/memory/lookup";
import { isInside } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/words";

const noMemoryAt = (path: string) =>
  new UserError(
    "not-found",
    `${path} is neither a memory folder nor the path of a project that has one. "memory-dashboard list" shows them all.`,
  );

export async function run({ env, flags, args }: Invocation): Promise<void> {
  if (args.some((arg) => !arg.trim())) throw new UserError("bad-request", "FROM and TO must not be empty.");
  if (flags.share && flags.unshare) throw new UserError("bad-request", "Give --share or --unshare, not both.");
  const [from = "", to = ""] = args.map((arg) => resolve(expandHome(arg, env.home)));
  const workspace = new Workspace(env);
  if (!flags.dryRun) await workspace.recover();
  if (lstatOf(to) && !isDirectory(to)) throw new UserError("bad-request", `${to} is not a directory.`);
  refuseOwnFolder(workspace.model, to);
  const planFor = flags.share ? planShare : flags.unshare ? planUnshare : planMove;
  const { plan, afterApply } = planFor(workspace, from, to);
  const change = await applyFromCommand(workspace, plan, flags);
  if (change) afterApply?.();
  if (flags.json) printJson(planJson(plan, change));
}

interface Planned {
  plan: Plan;
  afterApply?(): void;
}

function tellClashes(plan: PlanBuilder, merge: MergeReport | null): void {
  for (const { path, to, outcome } of merge?.files ?? []) {
    if (outcome === "both") plan.notice(`A different ${path} is already there, so this one is kept as ${to}.`);
  }
}

function planShare(workspace: Workspace, from: string, to: string): Planned {
  const { model } = workspace;
  const sources = findSources(model, from);
  const source = sources.find(({ id }) => model.projects.some((it) => it.loadsFolderId === id)) ?? sources[0];
  if (!source) throw noMemoryAt(from);
  const destination = destinationFor(workspace, source, placeToShare(to, model.home));
  const plan = workspace.plan((builder) => {
    tellClashes(builder, share(builder, source, destination));
    return `Share the memory of ${from} with ${to}`;
  });
  return { plan, afterApply: () => rememberSharer(workspace, destination) };
}

function planUnshare(workspace: Workspace, from: string, to: string): Planned {
  const { model } = workspace;
  const others = findSources(model, to);
  const folder = findSources(model, from).find((source) => others.includes(source));
  if (!folder) throw new UserError("not-found", `${from} and ${to} do not share a memory.`);
  const linkOf = (dir: string) => {
    const { root } = placeToShare(dir, model.home);
    return sharingLinks(folder).find((link) => link === defaultMemoryDir(folder.configDir ?? "", root));
  };
  const link = linkOf(to) ?? linkOf(from);
  const plan = workspace.plan((builder) => {
    endSharing(builder, folder, link ? [link] : []);
    return `Stop sharing the memory of ${from} with ${to}`;
  });
  return { plan };
}

function planMove(workspace: Workspace, from: string, to: string): Planned {
  const { env, model } = workspace;
  const isAhead = !isDirectory(to);
  // A repository that is about to be renamed will be its own root, whatever lies above it.
  const isRoot = isAhead && statOf(join(from, ".git"))?.isDirectory();
  const place = isRoot ? { dir: realPath(to), root: realPath(to) } : placeOf(to);

  const plan = workspace.plan((plan) => {
    if (isAhead) plan.notice(`${to} does not exist yet. Claude will load this memory once it does.`);
    const around = isRoot && checkoutRoot(place.dir);
    if (around)
      plan.notice(
        `That holds only if it keeps its own .git. Without one it belongs to ${around}: move the memory there.`,
      );
    const sources = findSources(model, from);
    if (!sources.length) {
      const { redirect } = readSettings(startScan(env, workspace.state, model), model.configDirs[0]?.path ?? "", place);
      const cameAlong = redirect && !lstatOf(from) && isInside(place.root, redirect.file);
      if (!cameAlong) throw noMemoryAt(from);
      plan.notice(`No memory is keyed on ${from}, and ${redirect.file} names the folder, so nothing moves.`);
    }
    for (const source of sources) {
      const setting = findProject(model, source.projectId)?.settings.redirect?.file;
      if (isAhead && source.kind === "redirected" && setting && isInside(realPath(from), setting)) {
        plan.notice(`${setting} names the memory folder and moves with the directory, so nothing else has to.`);
        continue;
      }
      const { merge, oldPath } = reconnect(plan, source, destinationFor(workspace, source, place));
      tellClashes(plan, merge);
      if (oldPath) plan.notice(`${oldPath.path} is still named in ${plural(oldPath.files, "file")}.`);
    }
    return `Move the memory of ${from} to ${to}`;
  });
  return { plan };
}
