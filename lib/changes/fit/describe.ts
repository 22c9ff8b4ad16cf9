import { pointerOf } from "@/lib/memory/index/entries";
import { type IndexNode, textOf } from "@/lib/memory/index/tree";
import { wordSet } from "@/lib/memory/similarity/terms";
import { dayOf } from "@/lib/memory/text/dates";
import { plainText, shorten, withoutKeys } from "@/lib/memory/text/words";
import type { Bundle } from "./bundles";

// Claude decides from a pointer alone whether to open a note, so a pointer holds whole words and names many topics.

const NAME_CHARS = 90;
const HOOK_CHARS = 220;
const TOPIC_CHARS = 50;
/** Far more than a hook has room for. */
const MOST_POINTS = 100;
const LABEL = /^.{3,70}?(?=[:.] | [—–] | --? |:$)/;
const LOOSE_END =
  /(?:\s+(?:a|an|and|at|by|for|in|is|not|of|on|or|the|to|via|with|d[aeo]|e|em|o|para|[^\p{L}\p{N}\s]+))*[\s,:;.]*$/iu;

/** Shortened at a space, and not inside a bracket or after a word that leads to another. */
function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const words = text.slice(0, length).replace(/\s\([^)]*$|\s\S*$/, "");
  return words.length < length / 3 || words.length === length
    ? shorten(text, length)
    : `${words.replace(LOOSE_END, "")}…`;
}

/** What a point is about: its label, unless that is one word or ends inside a bracket. */
function topicOf(point: string): string {
  const label = LABEL.exec(point)?.[0] ?? "";
  const isTelling = /\p{L}{3}.* .*\p{L}{3}/u.test(label) && !/[({][^)}]*$/.test(label);
  return clip(isTelling ? label : point.replace(/\.$/, ""), TOPIC_CHARS);
}

const wordsOf = (node: IndexNode) => withoutKeys(plainText(pointerOf(node)?.link.label ?? textOf(node)));

function hookOf(nodes: IndexNode[]): string {
  // "Key points:" only announces what follows.
  const points = nodes
    .filter(({ kind }) => !["fence", "comment", "rule", "table"].includes(kind))
    .slice(0, MOST_POINTS)
    .map(wordsOf)
    .filter((point) => point && !/^.{0,40}:$/.test(point));
  if (points.length < 3) return clip(points.join("; ").replace(/:$/, ""), HOOK_CHARS);
  let hook = "";
  for (const topic of new Set(points.map(topicOf))) {
    if (hook.length + topic.length + 2 > HOOK_CHARS) return `${hook}; and more`;
    hook += hook ? `; ${topic}` : topic;
  }
  return hook;
}

/** Words that many titles have and that name no subject. */
const FILLER = wordSet(
  `about after always before complete completed condensed data details does done during each entry epic every fact feat
  file files fixed fixes from full into issue item items must never note notes only page pages para pattern patterns
  required round should sprint stories story test testing tests that this type types when with without work`,
);
const MOST_SUBJECTS = 3;

/** The words that recur most in some titles, as in "gantt, invoice and mock". Empty if they share too little. */
function subjectsOf(nodes: IndexNode[]): string {
  const counts = new Map<string, { word: string; titles: number }>();
  for (const node of nodes.slice(0, MOST_POINTS)) {
    const title = topicOf(wordsOf(node).replace(/\s\(.*/s, "")).replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
    const words = (title.toLowerCase().match(/\p{L}{4,20}(?![\p{L}…])/gu) ?? []).filter((word) => !FILLER.has(word));
    for (const [stem, word] of new Map(words.map((word) => [word.replace(/(?:s|ing)$/, ""), word]))) {
      const known = counts.get(stem) ?? { word, titles: 0 };
      counts.set(stem, { ...known, titles: known.titles + 1 });
    }
  }
  const recurring = [...counts.values()].filter(({ titles }) => titles > 1).sort((a, b) => b.titles - a.titles);
  const words = recurring.slice(0, MOST_SUBJECTS).map(({ word }) => word);
  return words.length < 2 ? "" : `${words.slice(0, -1).join(", ")} and ${words.at(-1)}`;
}

/** For a note that holds several things: their heading, else what they are about, their dates or the first of them. */
function nameOfMany({ candidates, parent }: Bundle, top: IndexNode): string {
  const days = candidates.flatMap(({ writtenMs }) => (writtenMs ? dayOf(writtenMs) : []));
  const span = [...new Set([days.toSorted()[0], days.toSorted().at(-1)])].join(" to ");
  const isDiary = days.length * 2 > candidates.length;
  const heading = parent === top ? "" : clip(wordsOf(parent).replace(/:$/, ""), 60);
  const subjects = subjectsOf(candidates.map(({ nodes }) => nodes[0]));
  if (isDiary && heading) return `${heading}, ${span}`;
  if (isDiary) return subjects ? `Notes on ${subjects} (${span})` : `Notes of ${span}`;
  const about = heading || subjects;
  // A sub-index is known by this name, so that its entries follow their notes.
  if (candidates.some(({ notes }) => notes.length)) return about ? `More entries: ${about}` : "More entries";
  if (about) return `More on ${about}`;
  return `${clip(topicOf(wordsOf(candidates[0].nodes[0])), 30).replace(/…$/, "")} and other topics`;
}

/** The name and description of a new note. */
export function describe(bundle: Bundle, top: IndexNode) {
  const [first, second] = bundle.candidates;
  if (second) {
    const name = nameOfMany(bundle, top);
    return { name, description: hookOf(bundle.candidates.map(({ nodes }) => nodes[0])) || name };
  }
  const [node] = first.nodes;
  const opening = withoutKeys(plainText(textOf(node)));
  const lead = node.depth ? opening : (LABEL.exec(opening)?.[0] ?? "");
  const name = clip(lead || opening, node.depth ? NAME_CHARS : 60) || "From the index";
  const rest = clip(opening.slice(lead.length).replace(/^[\s:.—–-]+/, ""), HOOK_CHARS);
  return { name, description: (node.depth ? hookOf(first.parts.slice(1)) : rest) || name };
}

/** The part of a name that makes a good file name: no aside in brackets, and no half of a word or a date. */
export function stemWordsOf(name: string): string {
  const words = (/^(\S+ .+?) \(/.exec(name)?.[1] ?? name).split(" ");
  const isLong = (text: string) => text.length > 55 || (text.match(/[\p{L}\p{N}]+/gu) ?? []).length > 8;
  while (words.length > 1 && isLong(words.join(" "))) words.pop();
  return words.join(" ").replace(LOOSE_END, "");
}
