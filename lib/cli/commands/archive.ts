import { proposeArchive } from "@/lib/actions/archive";
import { applyFromCommand, planJson } from "@/lib/cli/apply-plan";
import type { Invocation } from "@/lib/cli/invocation";
import { locateFiles } from "@/lib/cli/locate-files";
import { printJson, tell } from "@/lib/cli/print/terminal";
import { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";

/** `MEMORY.md:12` or `MEMORY.md:12-30`. */
const LINES = /^((?:.*[\\/])?MEMORY\.md):(\d{1,7})(?:-(\d{1,7}))?$/;

export async function run({ env, flags, args }: Invocation): Promise<void> {
  const workspace = new Workspace(env);
  if (!flags.dryRun) await workspace.recover();
  const { model } = workspace;
  const notes = locateFiles(
    model,
    args.filter((arg) => !LINES.test(arg)),
  );
  const lines = args.flatMap((arg) => {
    const [, file, first, last = first] = LINES.exec(arg) ?? [];
    return locateFiles(model, file ? [file] : []).map(({ folderId, path }) => {
      if (path.includes("/")) throw new UserError("bad-request", `${file} is not the index of its folder.`);
      return { folderId, line: Number(first), endLine: Number(last) };
    });
  });
  const { plan } = await proposeArchive(workspace, notes, lines);
  // The warning about git comes before anything moves.
  for (const notice of plan.notices) tell(notice, "yellow");
  const change = await applyFromCommand(workspace, { ...plan, notices: [] }, flags);
  if (flags.json) printJson(planJson(plan, change));
}
