import { plainText, shorten, withoutKeys } from "@/lib/memory/words";
import type { Block } from "./blocks";

// Claude decides from a pointer alone whether to open a note, so a pointer holds whole words and names many topics.

const [NAME_CHARS, HOOK_CHARS, TOPIC_CHARS] = [90, 140, 50];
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

function hookOf(blocks: Block[]): string {
  const prose = blocks.filter(({ text }) => !/^\s*(?:```|~~~)/.test(text));
  // "Key points:" only announces what follows.
  const points = prose
    .map(({ text }) => withoutKeys(plainText(text)))
    .filter((point) => point && !/^.{0,40}:$/.test(point));
  if (points.length < 3) return clip(points.join(" ").replace(/:$/, ""), HOOK_CHARS);
  let hook = "";
  for (const topic of new Set(points.map(topicOf))) {
    if (hook.length + topic.length + 2 > HOOK_CHARS) break;
    hook += hook ? `; ${topic}` : topic;
  }
  return hook;
}

/** The name and description of the note that a section or a long entry becomes. */
export function describe([first, ...rest]: Block[]) {
  const opening = withoutKeys(plainText(first?.text ?? ""));
  const lead = first?.depth ? opening : (LABEL.exec(opening)?.[0] ?? "");
  const name = clip(lead || opening, first?.depth ? NAME_CHARS : 60) || "From the index";
  const hook = first?.depth ? hookOf(rest) : clip(opening.slice(lead.length).replace(/^[\s:.—–-]+/, ""), HOOK_CHARS);
  return { name, description: hook || name };
}

/** The part of a name that makes a good file name: no aside in brackets, and no half of a word or a date. */
export function stemWordsOf(name: string): string {
  const words = (/^(\S+ .+?) \(/.exec(name)?.[1] ?? name).split(" ");
  const isLong = (text: string) => text.length > 55 || (text.match(/[\p{L}\p{N}]+/gu) ?? []).length > 8;
  while (words.length > 1 && isLong(words.join(" "))) words.pop();
  return words.join(" ").replace(LOOSE_END, "");
}
