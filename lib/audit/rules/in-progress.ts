import { anyOf, findPhrases } from "@/lib/audit/prose";
import type { Report, Rule } from "@/lib/audit/rule";
import { dayOf, quote } from "@/lib/audit/wording";
import { DAY_MS } from "@/lib/memory/dates";
import { memoize } from "@/lib/memory/memoize";
import type { TextFile } from "@/lib/memory/model";
import { plural } from "@/lib/memory/words";

const QUIET_DAYS = 14;
const UNFINISHED = anyOf(
  ...["in progress", "in-progress", "WIP", "underway", "currently (?:working|migrating|implementing|blocked)"],
  ...["not yet (?:merged|done|finished|deployed)", "awaiting (?:review|merge|approval)"],
  ...["em andamento", "em progresso", "em curso", "ainda não (?:foi )?(?:concluíd|finalizad|terminad)[oa]"],
);
/** The phrase as the name of a state, or about the past. */
const NOT_A_STATUS =
  /→|->|\b(?:was|were|no longer|not in|column|label|todo|backlog|when|while|if|move[ds]? to|estava|não está mais|coluna|quando|enquanto)\b/i;

const claimIn = memoize(({ text }: TextFile) =>
  findPhrases(text, UNFINISHED).find(({ around }) => !NOT_A_STATUS.test(around)),
);

function check(source: TextFile, changedMs: number, now: number): Report[] {
  const claim = now - changedMs > QUIET_DAYS * DAY_MS && claimIn(source);
  if (!claim) return [];
  const message = `Says ${quote(claim.match[0])}, and has not changed since ${dayOf(changedMs)}.`;
  return [{ file: source.file, line: claim.line, key: "", message }];
}

export const inProgress: Rule = {
  id: "in-progress",
  severity: "warning",
  heading: (count) => `${plural(count, "old file says", "old files say")} that work is in progress`,
  why: "Claude takes it as today's state, and may plan around work that ended long ago.",
  question: "Check the code and the git log: is this work finished? Update what the file says, or propose deleting it.",
  model: ({ folders }, { now }) =>
    folders.flatMap(({ index, notes }) => [
      ...(index ? check(index, index.mtimeMs, now) : []),
      ...notes.flatMap((note) => (note.type === "project" ? check(note, note.modifiedMs, now) : [])),
    ]),
};
