import { maskKnown, secretsOf } from "@/lib/audit/secrets/secrets";
import { findFolder, findNote } from "@/lib/memory/lookup";
import type { Model, Note } from "@/lib/memory/model";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import { oneLine, plainText, shorten } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";
import { rowKey } from "@/lib/server/browse/views";

const RULE_CHARS = 700;
const REASON_CHARS = 320;
/** No more of a note is read for its rule. */
const READ_CHARS = 20_000;

/** A note as the page of rules shows it. `rule` is Markdown, and the others are plain text. */
export interface RuleText {
  rule: string;
  why: string;
  howToApply: string;
}

/** The first lines of a text, whole where possible, and not ending on a heading. */
function opening(markdown: string): string {
  if (markdown.length <= RULE_CHARS) return markdown;
  const lines = markdown.slice(0, markdown.lastIndexOf("\n", RULE_CHARS) + 1).trimEnd();
  const whole = lines.replace(/(?:\s*\n#{1,6} .*)+$/, "");
  if (whole.length < RULE_CHARS / 4) return shorten(markdown, RULE_CHARS);
  const isInFence = (whole.match(/^ *```/gm)?.length ?? 0) % 2 === 1;
  return isInFence ? `${whole}\n…` : `${whole}\n\n…`;
}

const ruleTextOf = memoize(async (note: Note): Promise<RuleText> => {
  const text = maskKnown(note.text.slice(0, READ_CHARS), await secretsOf(note));
  const { rule, why, howToApply } = readRuleForm(text);
  const reason = (value = "") => shorten(oneLine(plainText(value)), REASON_CHARS);
  return { rule: opening(rule.value), why: reason(why?.value), howToApply: reason(howToApply?.value) };
});

/** By row key. A note that has gone is left out. */
export async function ruleTextsOf(model: Model, notes: { folderId: string; path: string }[]) {
  const texts: Record<string, RuleText> = {};
  for (const { folderId, path } of notes) {
    const folder = findFolder(model, folderId);
    const note = folder && findNote(folder, path);
    if (note) texts[rowKey(folderId, path)] = await ruleTextOf(note);
  }
  return texts;
}
