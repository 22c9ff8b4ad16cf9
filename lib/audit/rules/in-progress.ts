import { anyOf, findPhrases } from "@/lib/audit/prose";
import type { Report, Rule } from "@/lib/audit/rule";
import { dayOf, quote } from "@/lib/audit/wording";
import { DAY_MS } from "@/lib/memory/dates";
import { memoize } from "@/lib/memory/memoize";
import type { Note } from "@/lib/memory/model";
import { plural } from "@/lib/memory/words";

const QUIET_DAYS = 14;
const UNFINISHED = anyOf(
  ...["in progress", "in-progress", "WIP", "underway", "currently (?:working|migrating|implementing|blocked)"],
  ...["not yet (?:merged|done|finished|deployed)", "awaiting (?:review|merge|approval)"],
  ...["em andamento", "em progresso", "em curso", "ainda não (?:foi )?(?:concluíd|finalizad|terminad)[oa]"],
);
/** The phrase as the name of a state, or about the past. */
const NOT_A_STATUS =
  /→|->|\b(?:was|were|no longer|not in|column|label|when|while|if|move[ds]? to|estava|não está mais|coluna|quando|enquanto)\b/i;

const claimIn = memoize((note: Note) =>
  findPhrases(note.text, UNFINISHED).find(({ around }) => !NOT_A_STATUS.test(around)),
);

export const inProgress: Rule = {
  id: "in-progress",
  severity: "warning",
  heading: (count) => `${plural(count, "old note says", "old notes say")} that work is in progress`,
  why: "Claude takes it as today's state, and may plan around work that ended long ago.",
  question: "Check the code and the git log: is this work finished? Update the note or propose deleting it.",
  model: ({ folders }, { now }) =>
    folders.flatMap(({ notes }) =>
      notes.flatMap((note): Report[] => {
        const claim = note.type === "project" && now - note.modifiedMs > QUIET_DAYS * DAY_MS && claimIn(note);
        if (!claim) return [];
        const message = `Says ${quote(claim.match[0])}, and has not changed since ${dayOf(note.modifiedMs)}.`;
        return [{ file: note.file, line: claim.line, key: "", message }];
      }),
    ),
};
