import { taughtGroupsIn } from "@/lib/actions/review/agenda";
import { promptToCopy } from "@/lib/actions/verify/prompt-to-copy";
import type { TaughtGroup } from "@/lib/audit/review/taught";
import { choiceFor } from "@/lib/audit/review/taught-choice";
import { projectsOf, wordingOf } from "@/lib/audit/review/taught-sides";
import { maskerFor, secretsOf } from "@/lib/audit/secrets/secrets";
import { subjectOf } from "@/lib/audit/verify/prompt";
import { readReviewMarks } from "@/lib/disk/state/review-marks";
import { groupKeyOf } from "@/lib/memory/cards";
import type { Model } from "@/lib/memory/model";
import { shorten } from "@/lib/memory/text/words";
import type { Dashboard } from "@/lib/server/dashboard";
import { cardView } from "./views";

const COPY_CHARS = 1500;
const LEAD_IN_CHARS = 80;
const ONE_WORDING =
  "These come from different projects and look like one rule. Also write one short wording that is true everywhere, fit for my global CLAUDE.md, and list the copies that hold only in their own project.";

function firstDifference(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

/** The opening of a long text and, if another is the same for all of that, the place where the two part. */
function excerptOf(text: string, others: string[]): string {
  const partings = others.map((other) => firstDifference(text, other));
  const parting = Math.min(...partings.filter((at) => at >= COPY_CHARS - 1 && at < text.length));
  if (parting === Number.POSITIVE_INFINITY) return shorten(text, COPY_CHARS);
  const from = parting - LEAD_IN_CHARS;
  if (from <= COPY_CHARS) return shorten(text, 2 * COPY_CHARS);
  return `${shorten(text, COPY_CHARS)}\n…${shorten(text.slice(from), COPY_CHARS)}`;
}

async function groupView(model: Model, group: TaughtGroup) {
  const { cards, copies, opposed, projects, hasMajority } = group;
  const wordings = [...new Set(cards.map(wordingOf))];
  const mask = maskerFor((await Promise.all(cards.map(({ file }) => secretsOf(file)))).flat());
  return {
    key: groupKeyOf(cards),
    projects,
    copyCount: copies.length,
    opposedProjects: projectsOf([...opposed.keys()]),
    hasMajority,
    prompt: await promptToCopy(model, { subjects: cards.map((card) => subjectOf(card)), also: ONE_WORDING }),
    copies: cards.map((card) => ({
      ...cardView(model, card),
      ...choiceFor(group, card),
      title: mask(card.title),
      description: card.note?.description ? mask(card.note.description) : null,
      isOpposed: opposed.has(card),
      /** The same number for the same whole text. */
      wording: wordings.indexOf(wordingOf(card)),
      text: mask(excerptOf(wordingOf(card), wordings)),
    })),
  };
}

/** `apart` lists the groups that the user chose to leave as they are. */
export async function taughtView(dashboard: Dashboard, shown: number, apart: boolean) {
  const { model, workspace, events } = dashboard;
  const all = await events.during("Comparing rules across projects", () => taughtGroupsIn(model));
  const marks = readReviewMarks(workspace.state);
  const groups = all.filter(({ cards }) => groupKeyOf(cards) in marks === apart);
  return {
    total: groups.length,
    /** Less the groups in which projects only disagree. */
    repeated: groups.filter(({ projects }) => projects > 1).length,
    others: all.length - groups.length,
    groups: await Promise.all(groups.slice(0, shown).map((group) => groupView(model, group))),
  };
}
