// Decisions about memory against which no check has found anything.

import { standingOf } from "@/lib/audit/review/due";
import type { TaughtGroup } from "@/lib/audit/review/taught";
import { withoutLikelySecrets } from "@/lib/audit/secrets/secrets";
import { type Card, cardsOf, groupKeyOf } from "@/lib/memory/cards";
import { lineLoads } from "@/lib/memory/client/load";
import { reachOf } from "@/lib/memory/index/reach";
import { type Folder, isLasting } from "@/lib/memory/model";
import { DAY_MS } from "@/lib/memory/text/dates";
import { plural, shorten } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import {
  type AgendaInput,
  cardMember,
  type Decision,
  HARM,
  harmOf,
  hashOf,
  type Member,
  scopeName,
  scopeOf,
} from "./decision";

const AGED_EACH_MONTH = 5;
const MONTH_MS = 30 * DAY_MS;
/** A project in which nothing was written or said for this long is dormant. */
const DORMANT_MS = 90 * DAY_MS;
/** A month has so many turns. Each is the key of a mark, which says when an answer last used it up. */
const AGED_TURNS = Array.from({ length: AGED_EACH_MONTH }, (_, turn) => hashOf("aged", String(turn)));

const EVERYWHERE =
  /\b(?:(?:in|for|across|to) (?:all|every|any) (?:of )?(?:my |the user's |their )?(?:projects?|repos?|repositories)\b|not (?:just|only) (?:in |for )?this (?:project|repo)|em (?:todos os|qualquer) projetos?)/i;

export const saysItHoldsEverywhere = ({ note, body }: Card) =>
  !!note && isLasting(note) && EVERYWHERE.test(`${note.description} ${body.slice(0, 2000)}`);

export function taughtTwice(groups: TaughtGroup[], { marks }: AgendaInput): Decision[] {
  return groups
    .filter(({ cards, hasMajority, projects }) => hasMajority && projects > 1 && !marks[groupKeyOf(cards)])
    .map(({ cards, copies, projects }) => ({
      id: groupKeyOf(cards),
      kind: "taught",
      title: `“${shorten(withoutLikelySecrets(copies[0]?.title ?? ""), 60)}” was taught in ${projects} projects. Say it once?`,
      reasons: ["In your global CLAUDE.md it would hold in every project, and in the next one."],
      harm: HARM.none,
      members: copies.map((card) => ({
        ...cardMember(card),
        markKey: groupKeyOf(cards),
        isSuggestion: true,
      })) as Decision["members"],
      answers: ["promote", "keep"],
    }));
}

export function holdsEverywhere(
  folders: Folder[],
  { marks }: AgendaInput,
  isAsked: (card: Card) => boolean,
): Decision[] {
  return folders
    .flatMap((folder) => (folder.kind === "project" ? cardsOf(folder).filter(saysItHoldsEverywhere) : []))
    .filter((card) => !marks[hashOf("everywhere", card.key)] && !isAsked(card))
    .map((card) => ({
      id: hashOf("everywhere", card.id),
      kind: "everywhere",
      title: `“${shorten(withoutLikelySecrets(card.title), 60)}” says that it holds everywhere. Make it global?`,
      reasons: [`Claude loads it only in ${card.folder.name}.`],
      harm: HARM.none,
      members: [{ ...cardMember(card), markKey: hashOf("everywhere", card.key), isSuggestion: true }],
      answers: ["promote", "keep"],
    }));
}

/** Notes that the user kept, and whose cited code has changed since. */
export function changedSinceKept(
  folders: Folder[],
  { model, marks, surroundings }: AgendaInput,
  isAsked: (card: Card) => boolean,
): Decision[] {
  const members = folders.flatMap(cardsOf).flatMap((card): Member | [] => {
    const mark = marks[card.key];
    if (!mark || mark.until || isAsked(card)) return [];
    const changed = surroundings.citations(card.file)?.find(({ line, commits }) => {
      const isOwn = !card.lines || (card.lines.from <= line && line <= card.lines.to);
      return isOwn && commits.some(({ dateMs }) => dateMs > mark.at);
    });
    return changed ? { ...cardMember(card), remark: `${changed.text} has changed since you kept this.` } : [];
  });
  return [...groupBy(members, ({ folder }) => scopeOf(folder as Folder))].map(([scope, own]) => ({
    id: hashOf("changed", scope),
    kind: "changed",
    title: `${scopeName(model, scope)}: code has changed under ${plural(own.length, "memory", "memories")} that you kept`,
    reasons: ["They were true when you kept them. A commit has touched what they cite since."],
    harm: Math.min(...own.map(harmOf)),
    members: own,
    answers: ["keep", "archive", "delete"],
  }));
}

/** A fact in the part of an index that loads, or a rule whose entry does. */
function alwaysLoads({ folder, note, path, lines }: Card): boolean {
  if (note) return isLasting(note) && reachOf(folder).get(path)?.reach === "loads";
  return !!folder.index && !!lines && lineLoads(folder.index.load, lines.from);
}

/** Once a month, the few oldest rules that always load. `lastActive` is when Claude last ran for a folder, if known. */
export function aged(
  folders: Folder[],
  { marks, dueDays, surroundings: { now } }: AgendaInput,
  isAsked: (card: Card) => boolean,
  lastActive: (folder: Folder) => number,
): Decision[] {
  const turns = AGED_TURNS.filter((key) => now - (marks[key]?.at ?? 0) >= MONTH_MS);
  if (!turns.length) return [];
  const isAwake = (own: Folder[]) =>
    own.some(
      (folder) =>
        now - lastActive(folder) < DORMANT_MS ||
        cardsOf(folder).some(({ dateMs, file }) => now - (dateMs ?? file.mtimeMs) < DORMANT_MS),
    );
  const [oldest, ...others] = [...groupBy(folders, scopeOf).values()]
    .filter(isAwake)
    .flatMap((own) => own.flatMap(cardsOf))
    .filter((card) => alwaysLoads(card) && !isAsked(card))
    .map((card) => ({ card, ...standingOf(card, { mark: marks[card.key] }, dueDays, now) }))
    .filter(({ isDue, days, limit }) => isDue && days >= limit)
    .sort((a, b) => b.days - a.days)
    .slice(0, turns.length)
    .map(({ card, days, state }, at) => ({
      ...cardMember(card),
      markKey: turns[at],
      remark: `${state === "kept" ? "Last kept" : "Written"} ${plural(days, "day")} ago.`,
    }));
  if (!oldest) return [];
  return [
    {
      id: hashOf("aged"),
      kind: "aged",
      title: others.length
        ? `Do ${others.length + 1} of your oldest rules still hold?`
        : "Does your oldest rule still hold?",
      reasons: ["They load in every conversation. Nothing speaks against them but their age."],
      harm: HARM.none,
      members: [oldest, ...others],
      answers: ["keep", "archive", "delete"],
    },
  ];
}
