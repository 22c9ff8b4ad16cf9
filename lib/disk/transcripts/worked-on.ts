import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Workspace } from "@/lib/disk/workspace";
import type { Note } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import { readingOf } from "./catch-up";
import type { LedgerEntry } from "./ledger";
import { eachLine, readLines, valueFinder } from "./lines";
import { withTranscript } from "./scan-file";
import { originSessionOf, usageOf } from "./usage";

const SLICE_BYTES = 4 * 1024 * 1024;
/** The start of a conversation is enough to tell what it was about. */
const MOST_BYTES = 64 * 1024 * 1024;

const pathsIn = memoize(async ({ file }: LedgerEntry): Promise<string[]> => {
  const paths: string[] = [];
  const visit = (block: Buffer) => {
    const valuesOn = valueFinder(block, "file_path");
    eachLine(block, (start, end) => paths.push(...valuesOn(start, end)));
  };
  for (let offset = 0; offset < MOST_BYTES; await yieldToOthers()) {
    const run = withTranscript(file, (fd) => readLines(fd, offset, offset + SLICE_BYTES, visit));
    if (run.ended) break;
    offset = run.offset;
  }
  return paths;
});

/** The files that the conversation which wrote a note read or changed, once for each time. None if it is not on record. */
export async function workedOnBy(workspace: Workspace, note: Note): Promise<string[]> {
  const write = usageOf(workspace)
    ?.usesOf(note)
    .find(({ kind }) => kind === "create");
  const session = originSessionOf(note);
  const entry =
    write?.entry ?? readingOf(workspace)?.entries.find((own) => !own.isAgent && own.conversation === session);
  // A transcript may expire at any moment.
  return entry ? pathsIn(entry).catch(() => []) : [];
}
