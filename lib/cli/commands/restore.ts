import { resolve } from "node:path";
import { afterRestore } from "@/lib/actions/backup/after-restore";
import { planRestore } from "@/lib/actions/backup/restore";
import { applyFromCommand, planJson } from "@/lib/cli/apply-plan";
import { lookAtDisk } from "@/lib/cli/catch-up";
import type { Invocation } from "@/lib/cli/invocation";
import { printJson, tell, withProgress } from "@/lib/cli/print/terminal";
import { checkMapping, isUsed, suggestMappings } from "@/lib/disk/backup/mappings";
import { type Backup, readBackupFile } from "@/lib/disk/backup/read-backup";
import { expandHome } from "@/lib/disk/environment";
import { isWindows } from "@/lib/disk/system/system";
import { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import type { Mapping } from "@/lib/memory/path-map";
import { plural } from "@/lib/memory/text/words";

function parseMapping(backup: Backup, home: string, text: string): Mapping {
  // A path may hold "=" itself, so the split is at the one that a new path follows.
  const at = text.search(/=(?=[~/\\]|[a-z]:[\\/])/i);
  if (at < 1) throw new UserError("bad-request", `--map takes OLD=NEW, two absolute paths, not "${text}".`);
  return checkMapping(backup, home, { from: text.slice(0, at), to: text.slice(at + 1) });
}

function flagFor({ from, to }: Mapping): string {
  const text = `${from}=${to}`;
  if (/^[\w/.=:-]+$/.test(text)) return `--map ${text}`;
  return `--map '${text.replaceAll("'", isWindows() ? "''" : "'\\''")}'`;
}

export async function run({ env, flags, args: [name = ""] }: Invocation): Promise<void> {
  const backup = await withProgress("Opening the backup", () => readBackupFile(resolve(expandHome(name, env.home))));
  const mappings = (flags.map ?? []).map((text) => parseMapping(backup, env.home, text));
  const workspace = new Workspace(env);
  // What was changed or deleted since the last look must not come back unasked. A look also finishes what
  // a crash interrupted, which a dry run must not.
  if (!flags.dryRun || !workspace.history.pending().length) await lookAtDisk(workspace);
  const suggestions = suggestMappings(backup, workspace.model, mappings);
  const { plan, ...report } = await withProgress("Working out the restore", () =>
    planRestore(workspace, backup, { mappings, includeOld: flags.includeOld }),
  );

  for (const mapping of mappings) {
    if (!isUsed(backup, mapping)) tell(`No project or added folder in the backup is under ${mapping.from}.`, "yellow");
  }
  const change = await applyFromCommand(workspace, plan, flags);
  const marks = flags.dryRun || env.readOnly ? 0 : afterRestore(workspace, backup, report.folders);
  if (marks) tell(`Restored ${plural(marks, "review mark")}.`);
  if (report.folders.some(({ leftOut }) => leftOut.length)) tell("To restore what was left out, add --include-old.");
  if (suggestions.length) {
    tell(
      `Some paths look different on this machine. To map them, ${change ? "undo this and " : ""}restore with:`,
      "yellow",
    );
    tell(`  ${suggestions.map(flagFor).join(" ")}`);
  }
  if (flags.json) printJson({ ...planJson(plan, change), ...report, suggestions });
}
