import type { Invocation } from "@/lib/cli/invocation";
import { printJson } from "@/lib/cli/print/terminal";
import { recordOutsideChanges } from "@/lib/disk/history/outside";
import { applyRetention } from "@/lib/disk/history/retention";
import { Workspace } from "@/lib/disk/workspace";

/** Prints nothing unless asked for JSON: a hook's output can end up in Claude's context. */
export async function run({ env, flags }: Invocation): Promise<void> {
  const workspace = new Workspace(env);
  const changes = await recordOutsideChanges(workspace);
  if (changes.length) await applyRetention(workspace);
  if (flags.json) printJson({ recorded: changes.length });
}
