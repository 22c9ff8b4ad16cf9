import { findSecrets, type Secret } from "@/lib/audit/secrets/secrets";
import { readTextFile } from "@/lib/disk/files/read-file";
import type { TextFile } from "@/lib/memory/model";
import { lineAt, toLf } from "@/lib/memory/text/text";
import type { HookAnswer, HookEvent } from "./event";

const MOST_NAMED = 3;

/** Refuses a write that adds a secret. One that the file already holds must not block the edit that takes it out. */
export async function beforeWrite(event: HookEvent, file: string): Promise<HookAnswer> {
  const before = readTextFile<TextFile>(file, file, null, (source) => source)?.text ?? "";
  const after = event.content === null ? edited(before, event.edits) : toLf(event.content);
  const added = (await findSecrets(after)).filter(({ value }) => !before.includes(value));
  if (!added.length) return {};
  return refusalOf(added, ({ kind, start }) => `${kind} on line ${lineAt(after, start)}`);
}

/** It never quotes the secret. */
export function refusalOf(secrets: Secret[], describe: (secret: Secret) => string): HookAnswer {
  const named = secrets.slice(0, MOST_NAMED).map(describe).join(", ");
  return {
    refusal:
      `memory-dashboard refused this write, because it puts a secret in memory: ${named}. ` +
      "Memory is sent to the model in later conversations, and may be synced or committed. " +
      "Write it again without the value, and say where the value is kept instead.",
  };
}

function edited(text: string, edits: HookEvent["edits"]): string {
  return edits.reduce((result, edit) => {
    const from = toLf(edit.from);
    const to = toLf(edit.to);
    // Claude Code also matches across kinds of quotation mark, so a text that is not found here may still be written.
    if (!from || !result.includes(from)) return result ? `${result}\n${to}` : to;
    return edit.all ? result.replaceAll(from, () => to) : result.replace(from, () => to);
  }, text);
}
