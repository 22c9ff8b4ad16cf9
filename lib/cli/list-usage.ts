import { foldersJson } from "@/lib/actions/public-json";
import { readingSummary } from "@/lib/actions/transcripts/usage";
import { usageOf } from "@/lib/disk/transcripts/usage";
import type { Workspace } from "@/lib/disk/workspace";
import { plural } from "@/lib/memory/text/words";
import { catchUp } from "./catch-up";
import type { Flags } from "./invocation";
import { printFolders } from "./print/folders";
import { printJson, tell } from "./print/terminal";

const iso = (time: number | null) => (time === null ? null : new Date(time).toISOString());

/** `list --usage`. */
export async function listUsage(workspace: Workspace, flags: Flags): Promise<void> {
  // Usage follows a note that was moved, so history must know of the move.
  await catchUp(workspace);
  const usage = usageOf(workspace);
  const transcripts = readingSummary(workspace);
  if (!usage || !transcripts) return;
  for (const { file, problem } of transcripts.unreadable) tell(`Could not read ${file}: ${problem}.`, "yellow");
  const skipped = Object.values(transcripts.skipped).reduce((sum, count) => sum + count);
  if (skipped) tell(`Skipped ${plural(skipped, "transcript line")} that could not be understood.`, "dim");

  if (flags.json) {
    const { folders } = foldersJson(workspace.model, {
      ofNote: (note) => ({ opened: usage.ofNote(note).opened, lastOpened: iso(usage.ofNote(note).lastOpenedMs) }),
      ofFolder(folder) {
        const { conversations, sinceMs } = usage.ofFolder(folder);
        return { conversations: { count: conversations, since: iso(sinceMs) } };
      },
    });
    return printJson({ folders, transcripts });
  }
  await printFolders(workspace.model, (note) => {
    const { opened } = usage.ofNote(note);
    return [
      opened
        ? [`opened in ${opened}`, "green"]
        : [transcripts.conversations ? "not opened" : "no conversations", "dim"],
    ];
  });
  tell(
    `Counts are of the ${plural(transcripts.conversations, "conversation")} still on disk. An entry can do its work without its note being opened.`,
    "dim",
  );
}
