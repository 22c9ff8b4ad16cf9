import { maskerFor, secretsOf } from "@/lib/audit/secrets/secrets";
import { findFolder, findNote } from "@/lib/memory/lookup";
import type { Model, Note } from "@/lib/memory/model";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import { oneLine, plainText, shorten } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";
import { rowKey } from "@/lib/server/browse/views";

/** A longer opening is more often a story than a rule, so the description leads instead. */
const RULE_CHARS = 280;
const DETAIL_CHARS = 320;
/** No more of a note is read for its rule. */
const READ_CHARS = 20_000;

/** A note as the page of rules shows it. `rule` is Markdown, and the others are plain text. */
export interface RuleText {
  rule: string;
  /** The start of the note's text, where that is not the rule. */
  opening: string;
  why: string;
  howToApply: string;
}

const detail = (markdown = "") => shorten(oneLine(plainText(markdown)), DETAIL_CHARS);

/** Joins lines that were only wrapped. A list or a fence keeps its own. */
const unwrapped = (markdown: string) =>
  /^\s*(?:[-*+|>#]\s|\d+[.)] |```)/m.test(markdown) ? markdown : oneLine(markdown);

const ruleTextOf = memoize(async (note: Note): Promise<RuleText> => {
  const mask = maskerFor(await secretsOf(note));
  const form = readRuleForm(mask(note.text.slice(0, READ_CHARS)));
  const own = form.rule.value;
  const reasons = { why: detail(form.why?.value), howToApply: detail(form.howToApply?.value) };
  if (own && own.length <= RULE_CHARS) return { rule: unwrapped(own), opening: "", ...reasons };
  if (!note.description) return { rule: detail(own), opening: "", ...reasons };
  return { rule: shorten(oneLine(mask(note.description)), 2 * RULE_CHARS), opening: detail(own), ...reasons };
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
