import { foldersJson } from "@/lib/actions/public-json";
import type { Invocation } from "@/lib/cli/invocation";
import { printJson, tell } from "@/lib/cli/print/terminal";
import { dateByCommits } from "@/lib/disk/git/dates";
import { describeSilence, silentMounts } from "@/lib/disk/system/mounts";
import { Workspace } from "@/lib/disk/workspace";

export async function run({ env, flags }: Invocation): Promise<void> {
  const workspace = new Workspace(env);
  await dateByCommits(workspace);
  const { model } = workspace;
  for (const { problem } of model.configDirs) if (problem) tell(problem, "yellow");
  for (const mount of silentMounts()) tell(describeSilence(mount), "yellow");
  if (flags.usage && env.transcripts) return (await import("@/lib/cli/list-usage")).listUsage(workspace, flags);
  if (flags.usage) tell("Usage comes from transcripts, so --no-transcripts leaves it out.", "yellow");
  if (flags.json) printJson(foldersJson(model));
  else await (await import("@/lib/cli/print/folders")).printFolders(model);
}
