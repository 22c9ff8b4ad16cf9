import { resolve } from "node:path";
import type { Invocation } from "@/lib/cli/invocation";
import { print, printJson, tell, withProgress } from "@/lib/cli/print/terminal";
import { makeBackup } from "@/lib/disk/backup/make-backup";
import { saveBackup } from "@/lib/disk/backup/write-backup";
import { expandHome } from "@/lib/disk/environment";
import { Workspace } from "@/lib/disk/workspace";
import { formatBytes } from "@/lib/memory/limits";
import { plural } from "@/lib/memory/text/words";

export async function run({ env, flags, args: [name = ""] }: Invocation): Promise<void> {
  const file = resolve(expandHome(name, env.home));
  const { zip, summary } = await withProgress("Backing up", (report) =>
    makeBackup(new Workspace(env), undefined, report),
  );
  saveBackup(file, zip);

  const { files, folders, bytes, secrets, warnings } = summary;
  for (const warning of warnings) tell(warning, "yellow");
  if (!files) tell(`No memory was found in ${env.configDirs.join(", ")}, so the backup is empty.`, "yellow");
  if (secrets.length) {
    tell(`Warning: the backup holds ${plural(secrets.length, "secret")} and is not encrypted.`, "yellow");
    for (const secret of secrets) tell(`  ${secret.file}:${secret.line}  ${secret.kind}`);
  }
  if (flags.json) printJson({ file, ...summary });
  else print(`Wrote ${file}: ${plural(files, "file")} from ${plural(folders, "folder")}, ${formatBytes(bytes)}.`);
}
