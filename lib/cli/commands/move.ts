import { join, resolve } from "node:path";
import { applyFromCommand, planJson } from "@/lib/cli/apply-plan";
import type { Invocation } from "@/lib/cli/invocation";
import { printJson } from "@/lib/cli/terminal";
import { placeOf } from "@/lib/disk/context";
import { expandHome } from "@/lib/disk/environment";
import { isDirectory, lstatOf, realPath, statOf } from "@/lib/disk/look";
import { startScan } from "@/lib/disk/read-model";
import { checkoutRoot } from "@/lib/disk/repository";
import { readSettings } from "@/lib/disk/settings";
import { destinationFor } from "@/lib/disk/stranded/destination";
import { findSources } from "@/lib/disk/stranded/find-source";
import { reconnect } from "@/lib/disk/stranded/reconnect";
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
  const [from = "", to = ""] = args.map((arg) => resolve(expandHome(arg, env.home)));
  const workspace = new Workspace(env);
  if (!flags.dryRun) await workspace.recover();
  const { model } = workspace;
  if (lstatOf(to) && !isDirectory(to)) throw new UserError("bad-request", `${to} is not a directory.`);
  if (model.configDirs.some(({ path }) => isInside(realPath(join(path, "projects")), realPath(to)))) {
    throw new UserError("bad-request", `${to} is one of Claude Code's own folders. TO is the project's directory.`);
  }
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
      for (const { path, to: kept, outcome } of merge?.files ?? []) {
        if (outcome === "both") plan.notice(`A different ${path} is already there, so this one is kept as ${kept}.`);
      }
      if (oldPath) plan.notice(`${oldPath.path} is still named in ${plural(oldPath.files, "file")}.`);
    }
    return `Move the memory of ${from} to ${to}`;
  });
  const change = await applyFromCommand(workspace, plan, flags);
  if (flags.json) printJson(planJson(plan, change));
}
