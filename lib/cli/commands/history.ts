import { dirname } from "node:path";
import { undoneIds } from "@/lib/changes/undo/undone";
import { catchUp } from "@/lib/cli/catch-up";
import type { Invocation } from "@/lib/cli/invocation";
import { printTable } from "@/lib/cli/print/table";
import { printJson, tell } from "@/lib/cli/print/terminal";
import { Workspace } from "@/lib/disk/workspace";
import { withTilde } from "@/lib/memory/paths";

const localTime = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" });

function workDirOf(files: string[], home: string): string {
  const [first = "", ...others] = new Set(files.map((file) => dirname(file)));
  return withTilde(first, home) + (others.length ? ` and ${others.length} more` : "");
}

export async function run({ env, flags }: Invocation): Promise<void> {
  const workspace = new Workspace(env);
  await catchUp(workspace);
  for (const notice of workspace.notices) tell(notice, "yellow");

  const undone = undoneIds(workspace.history.list());
  const changes = workspace.history.list().map(({ id, at, by, files, summary, conversation }) => ({
    id,
    at,
    by,
    files: files.map(({ file }) => file),
    summary,
    conversation,
    undone: undone.has(id),
  }));
  if (flags.json) printJson({ changes });
  else if (!changes.length) tell("No changes yet. From now on, each run records what changed since the last.");
  else {
    printTable(
      changes.map(({ id, at, by, files, summary, undone }) => [
        [id, "dim"],
        localTime.format(Date.parse(at)),
        [by, "cyan"],
        `${summary}${undone ? " (undone)" : ""} in ${workDirOf(files, env.home)}`,
      ]),
    );
  }
}
