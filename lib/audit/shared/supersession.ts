import { findNote } from "@/lib/memory/lookup";
import { findLinks } from "@/lib/memory/markdown/links";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import type { Folder, Note } from "@/lib/memory/model";
import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { lineAt } from "@/lib/memory/text/text";
import { memoize } from "@/lib/memory/util/memoize";

/** Something that a note says of itself: that it has given way, or that it takes the place of others. */
interface Notice {
  isReplaced: boolean;
  /** The other notes, as written. */
  names: string[];
  line: number;
}

export interface Supersession {
  by: Note | undefined;
  /** Where the superseded note says so. Left out when only its successor does. */
  line?: number;
}

const OPENING_CHARS = 2000;
const OPENING_LINES = 2;
const CUE = /super[sc]ed|replace|obsolet|deprecated|outdated|no longer|substitu/i;
const FIELD = /^[ \t]*(?:(super[sc]eded[-_ ]?by|replaced[-_ ]?by)|super[sc]edes):(.*(?:\n[ \t]*- .*)*)/gim;
const STATUS = /^[ \t]*status:[ "']*(?:super[sc]eded|obsolete)\b/im;
const EMPTY = /^(?:null|none|false|n\/a|~|-)?$/i;

const LEAD = "^[^\\p{L}]*(?:(?:status|note|update|nota)[^\\p{L}]+)?";
const THIS =
  "(?:this(?: note| memory| file| rule)?(?: is| was| has been)?(?: now)?|esta (?:nota|memória|regra)(?: foi| está)?) ";
/** The word must end a label or lead to the successor: "Deprecated APIs stay a year" is a rule. */
const ENDS = "(?=[*_\\])]*(?: *$|[.:,;!]| +[—–(-]| +(?:by|on|as of|since|por|pel[ao]|em|\\d)))";
const REPLACED = new RegExp(
  `${LEAD}(?:${THIS})?(?:(?:super[sc]eded|obsolet[eoa]|outdated|substituíd[oa]|no longer (?:applies|true|valid))${ENDS}|(?:replaced by|deprecated[*:. —–-]+(?:see|by)) +(?=\\[|\\S+\\.md))`,
  "iu",
);
const REPLACES = new RegExp(`${LEAD}(?:${THIS})?(?:super[sc]edes|replaces|substitui)[*: ]+(?=\\[|\\S+\\.md)`, "iu");
const IN_PART = /\b(?:partly|partially|in part|parcialmente|section|except)\b/i;

function namesIn(text: string): string[] {
  return findLinks(text).map(({ target }) => target);
}

function namesInField(value: string): string[] {
  const linked = namesIn(value);
  const words = value.split(/,|\n[ \t]*- /).map((word) => word.replace(/^[\s"'[]+|[\s"'\]]+$/g, ""));
  return linked.length ? linked : words.filter((word) => !EMPTY.test(word));
}

const noticesOf = memoize(({ text, description }: Note): Notice[] => {
  const opening = text.slice(0, OPENING_CHARS);
  if (!CUE.test(opening)) return [];
  const bodyStart = readFrontmatter(text)?.bodyStart ?? 0;
  const head = opening.slice(0, bodyStart);
  const notices = [...head.matchAll(FIELD)]
    .map((field) => ({ isReplaced: !!field[1], names: namesInField(field[2] ?? ""), line: lineAt(text, field.index) }))
    .filter(({ names }) => names.length);
  const status = STATUS.exec(head);
  if (status) notices.push({ isReplaced: true, names: [], line: lineAt(text, status.index) });

  const [first, second] = [...opening.slice(bodyStart).matchAll(/^.*\S.*$/gm)].slice(0, OPENING_LINES);
  const lines = first?.[0].startsWith("#") ? [first, second] : [first];
  const openers = lines.flatMap((line) => (line ? { words: line[0], at: bodyStart + line.index } : []));
  if (description) openers.push({ words: description, at: Math.max(0, head.search(/^description:/m)) });
  for (const { words, at } of openers) {
    const isReplaced = REPLACED.test(words);
    const [sentence = ""] = isReplaced ? [words] : words.split(/[.;] /);
    if (IN_PART.test(sentence) || !(isReplaced || REPLACES.test(words))) continue;
    notices.push({ isReplaced, names: namesIn(sentence), line: lineAt(text, at) });
  }
  return notices;
});

/** The notes of a folder that have given way to another, by their own word or by their successor's. */
export const supersededIn = memoize((folder: Folder) => {
  const superseded = new Map<Note, Supersession>();
  for (const note of folder.notes) {
    for (const { isReplaced, names, line } of noticesOf(note)) {
      const others = names
        .map((target) => linkedPath(folder, note.path, { kind: /\.md$/i.test(target) ? "mention" : "wiki", target }))
        .flatMap((path) => findNote(folder, path ?? "") ?? [])
        .filter((other) => other !== note);
      if (isReplaced) {
        const known = superseded.get(note);
        superseded.set(note, { by: known?.by ?? others[0], line: known?.line ?? line });
      } else for (const old of others) superseded.set(old, { by: note, line: superseded.get(old)?.line });
    }
  }
  return superseded;
});
