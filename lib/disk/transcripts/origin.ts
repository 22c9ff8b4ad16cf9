import { basename } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Workspace } from "@/lib/disk/workspace";
import type { Note } from "@/lib/memory/model";
import { readingOf } from "./catch-up";
import { conversationOf } from "./ledger";
import { eachLine, readLines } from "./lines";
import { asText, type Message, readMessage } from "./message";
import { withTranscript } from "./scan-file";
import { originSessionOf, usageOf } from "./usage";

export interface Origin {
  atMs: number;
  /** False when the earliest write still on disk changed a note that was already there. */
  created: boolean;
  conversation: string;
  /** The user's last message before the write. Read from the transcript each time, and never stored. */
  message: string | null;
}

const SLICE_BYTES = 4 * 1024 * 1024;
/** What the client itself puts in a user's turn. */
const INJECTED = /<(system-reminder|local-command-\w+|task-notification|ide_\w+|command-message)>.*?(?:<\/\1>|$)/gs;

function typedText({ line, blocks }: Message): string {
  if (line.type !== "user" || line.isMeta || line.isCompactSummary || line.isSidechain) return "";
  const text = blocks.map((block) => (block.type === "text" && asText(block.text)) || "").join("\n");
  const typed = text.replace(INJECTED, "").replace(/<\/?command-(?:name|args)>/g, "");
  return typed.startsWith("[Request interrupted") ? "" : typed.trim();
}

async function lastMessageBefore(file: string, time: number): Promise<string | null> {
  let last = null as string | null;
  let offset = 0;
  let isDone = false;
  const visit = (block: Buffer) =>
    eachLine(block, (start, end) => {
      const line = block.subarray(start, end);
      if (isDone || !line.includes('"user"') || line.includes('"tool_result"')) return;
      const message = readMessage(line);
      if (typeof message === "string") return;
      if (message.at > time) isDone = true;
      else last = typedText(message) || last;
    });
  while (!isDone) {
    const run = withTranscript(file, (fd) => readLines(fd, offset, offset + SLICE_BYTES, visit));
    offset = run.offset;
    isDone = isDone || run.ended;
    await yieldToOthers();
  }
  return last;
}

/** Claude's first write of a note that a transcript on disk still shows. */
export async function originOf(workspace: Workspace, note: Note): Promise<Origin | null> {
  const usage = usageOf(workspace);
  const session = originSessionOf(note) ?? "";
  const writes = usage?.usesOf(note).filter(({ kind }) => kind === "create" || kind === "change") ?? [];
  // A note that was moved behind our back still names the conversation that wrote it.
  const beforeMove = () =>
    usage?.uses.find(
      ({ kind, thread, file }) =>
        kind === "create" && thread.ids.has(session) && basename(file) === basename(note.file),
    );
  const write = writes.findLast(({ kind }) => kind === "create") ?? beforeMove() ?? writes[0];
  if (!write) return null;
  const conversation = conversationOf(write.entry);
  const main = readingOf(workspace)?.entries.find((entry) => !entry.isAgent && entry.conversation === conversation);
  const message = main ? await lastMessageBefore(main.file, write.at).catch(() => null) : null;
  return { atMs: write.at, created: write.kind === "create", conversation, message };
}
