import { setFlagsFromString } from "node:v8";
import { madeWrong } from "@/lib/audit/hook/made-wrong";
import { withText } from "@/lib/audit/hook/one-folder";
import { maskSecrets } from "@/lib/audit/secrets/secrets";
import type { Environment } from "@/lib/disk/environment";
import { realPath } from "@/lib/disk/files/look";
import type { MemoryDir } from "@/lib/disk/hook/memory-dirs";
import { TurnLog } from "@/lib/disk/hook/turn";
import { filesOf } from "@/lib/memory/lookup";
import type { TextFile } from "@/lib/memory/model";
import { toLf } from "@/lib/memory/text/text";
import type { HookAnswer, HookEvent } from "./event";
import { describe, readInView, stillOn } from "./in-view";

const MOST_LINES = 2;
/** With fewer, the checks end before optimised code would pay, and making it takes a fifth of the processor time. */
const NOTES_WORTH_OPTIMISING = 1000;

const ADVICE: Record<string, string> = {
  "bad-frontmatter": "Put the frontmatter first, between two --- lines, and quote any value that holds punctuation.",
  "blank-frontmatter": "Fill the frontmatter in again.",
  contradiction: "Correct the one that no longer holds, or say when each applies.",
  "duplicate-note": "Keep one note, and update that.",
  "duplicate-entry": "Keep one entry.",
  "repeats-instructions": "Drop the note unless it adds something.",
};

/** Tells Claude what its write made wrong, and notes what is to be judged when the turn ends. */
export async function afterWrite(
  event: HookEvent,
  env: Environment,
  file: string,
  memory: MemoryDir,
): Promise<HookAnswer> {
  const after = readInView(event, env, memory);
  const real = realPath(file);
  const written = after && filesOf(after.folder).find(({ realFile }) => realFile === real);
  const original = written && originalOf(event, written);
  if (!after || !written || original === undefined) return {};

  if (after.folder.notes.length < NOTES_WORTH_OPTIMISING) setFlagsFromString("--no-opt");
  const text = original && (await maskSecrets(original));
  new TurnLog(env, event.conversation).add({ ...memory, file: written.file, text });
  const before = withText(after, written.file, original);
  const findings = await stillOn(after, await madeWrong(before, after, written.file));
  const lines = findings.slice(0, MOST_LINES).map((it) => `memory-dashboard: ${describe(it)} ${ADVICE[it.rule]}`);
  const more = findings.length > MOST_LINES ? ` (And ${findings.length - MOST_LINES} more.)` : "";
  return lines.length ? { forClaude: lines.join("\n") + more } : {};
}

/** Where Claude Code leaves the old text out, an edit can still be played backwards. */
function originalOf({ original, edits }: HookEvent, { text }: TextFile): string | null | undefined {
  if (original !== undefined) return original && toLf(original.replace(/^\ufeff/, ""));
  let undone = text;
  for (const { from, to } of edits.toReversed()) {
    if (!to || undone.split(to).length !== 2) return undefined;
    undone = undone.replace(to, () => from);
  }
  return edits.length ? undone : undefined;
}
