import { isSessionLog, logEntriesOf } from "@/lib/audit/shared/logs";
import { isArchived } from "@/lib/memory/archive";
import { type Card, cardAt } from "@/lib/memory/cards";
import { entriesOf } from "@/lib/memory/index/entries";
import { reachOf } from "@/lib/memory/index/reach";
import { linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, isLasting } from "@/lib/memory/model";
import { DAY_MS } from "@/lib/memory/text/dates";
import { oneLine, plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { type AgendaInput, cardMember, type Decision, HARM, hashOf, type Member, scopeName, scopeOf } from "./decision";
import type { OpenFindings } from "./open-findings";

/** Work of the last month may still be under way. */
const RECENT_DAYS = 30;
/** Fewer are not worth a decision. */
const LEAST_LOGS = 3;

/** The review mark that says this log is to stay. */
export const keptLogKey = (card: Card) => hashOf("log", card.key);

/** The notes through which Claude gets to a feedback or user note. Archiving one would put that rule out of reach. */
function waysToWhatStays(folder: Folder): Set<string> {
  const reach = reachOf(folder);
  const ways = new Set<string>();
  for (const { path } of folder.notes.filter(isLasting)) {
    for (let via = reach.get(path)?.via; via && !ways.has(via); via = reach.get(via)?.via) ways.add(via);
  }
  return ways;
}

function logsIn(folder: Folder, { surroundings, marks }: AgendaInput): Member[] {
  const { now, opened } = surroundings;
  const isOld = (dateMs: number | null) => (dateMs ?? now) < now - RECENT_DAYS * DAY_MS;
  const waysIn = waysToWhatStays(folder);
  const notes = folder.notes.flatMap((note) => {
    const card = isSessionLog(folder, note) && !isArchived(folder, note) ? cardAt(folder, note.path) : undefined;
    return card && isOld(card.dateMs) && !opened(note) && !waysIn.has(note.path)
      ? { ...cardMember(card), markKey: keptLogKey(card), isSuggestion: true }
      : [];
  });

  const { index } = folder;
  const all = index?.text.split("\n") ?? [];
  const leaving = new Set<string | null>(notes.map(({ card }) => card?.path ?? null));
  const parts = logEntriesOf(folder).flatMap(({ title, dateMs, line, endLine }): Member | [] => {
    const lines = { line, endLine };
    if (!index) return [];
    const text = all.slice(lines.line - 1, lines.endLine).join("\n");
    const links = linksOf(index).filter((link) => link.line >= line && link.line <= endLine);
    const paths = links.flatMap((link) => linkedPath(folder, INDEX_NAME, link) ?? []);
    // What leads to a note that stays must stay too.
    if (paths.some((path) => !leaving.has(path)) || !isOld(dateMs ?? index.mtimeMs)) return [];
    const markKey = hashOf("log", oneLine(text));
    return {
      id: `${folder.id}#${markKey}`,
      title,
      file: index.file,
      folder,
      lines,
      findings: [],
      markKey,
      isSuggestion: true,
    };
  });
  return [...notes, ...parts].filter(({ markKey = "" }) => !marks[markKey]);
}

/** The share of their indexes' text that the logs and their entries take. */
function shareOf(members: Member[]): number {
  let taken = 0;
  let whole = 0;
  for (const [folder, own] of groupBy(members, (member) => member.folder)) {
    if (!folder?.index) continue;
    const paths = new Set<string | null>(own.flatMap(({ card }) => card?.path ?? []));
    const ranges = own.flatMap(({ lines }) => lines ?? []);
    for (const { text, line, links } of entriesOf(folder.index)) {
      const linked = links.flatMap((link) => linkedPath(folder, INDEX_NAME, link) ?? []);
      const isInLog = ranges.some((range) => range.line <= line && line <= range.endLine);
      taken += text.length * (isInLog ? 1 : linked.filter((path) => paths.has(path)).length / (linked.length || 1));
      whole += text.length;
    }
  }
  return Math.round((100 * taken) / (whole || 1));
}

/** One decision for each project's diary: old logs of sessions, stories and pull requests that Claude does not open. */
export function logs(folders: Folder[], input: AgendaInput, open: OpenFindings): Decision[] {
  return [...groupBy(folders, scopeOf)].flatMap(([scope, own]) => {
    const found = own.flatMap((folder) => logsIn(folder, input));
    if (found.length < LEAST_LOGS) return [];
    const members = found.map((member) => (member.card ? open.withTheRest(member) : member)) as Decision["members"];
    const indexes = new Set(members.map(({ folder }) => folder));
    const share = shareOf(members);
    const name = scopeName(input.model, scope);
    const state = share
      ? `take ${share}% of ${indexes.size > 1 ? `${indexes.size} indexes` : "the index"}`
      : "lie among the notes";
    const isCut = [...indexes].some((folder) => folder?.index?.load.cutAt);
    return {
      id: hashOf("logs", scope),
      kind: "logs",
      title: `${name}: ${plural(members.length, "session log")} ${state}. Archive them?`,
      reasons: [
        `They record past work, are over ${RECENT_DAYS} days old, and no conversation on record opened them.`,
        "Archived, they stay in the folder and can be searched, but no longer load.",
      ],
      harm: isCut ? HARM.lost : share ? HARM.alwaysLoads : HARM.outOfReach,
      members,
      answers: ["archive", "keep"],
    };
  });
}
