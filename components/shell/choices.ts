import type { ReactNode } from "react";
import { fold, matcherOf } from "@/lib/memory/text/fold";
import { memoize } from "@/lib/memory/util/memoize";

/** Typing more narrows a group. A page's own actions are fewer than this. */
const PER_GROUP = 20;
/** Few enough that matches in the text are in sight below them. */
const NOTES_SHOWN = 6;

export interface Choice {
  label: string;
  detail?: string | null;
  /** Words from it, shown under the label when they hold what was typed. */
  excerpt?: string;
  /** Matched, but not shown. */
  keywords?: string;
  hint?: ReactNode;
  /** An address, or what to do. */
  to: string | (() => unknown);
}

const foldedOf = memoize(({ label, detail, excerpt, keywords }: Choice) => ({
  label: fold(label),
  all: fold(`${label} ${detail ?? ""} ${keywords ?? ""} ${excerpt ?? ""}`),
}));

/** Each group's best matches, led by the group with the best of all, since Enter takes the first. */
export function bestChoices(groups: Record<string, Choice[]>, terms: string[]) {
  const phrase = terms.join(" ");
  const holdsAll = matcherOf(terms);
  const rank = (choice?: Choice) => {
    const label = choice ? foldedOf(choice).label : "";
    return (
      Number(label === phrase) +
      Number(label.startsWith(phrase)) +
      Number(label.includes(phrase)) +
      Number(holdsAll(label))
    );
  };
  return Object.entries(groups)
    .map(([name, all]) => {
      const matches = all.filter((choice) => holdsAll(foldedOf(choice).all));
      const ranked = matches.map((choice) => ({ choice, rank: rank(choice) })).sort((a, b) => b.rank - a.rank);
      return { name, choices: ranked.slice(0, name === "Notes" ? NOTES_SHOWN : PER_GROUP).map(({ choice }) => choice) };
    })
    .filter(({ choices }) => choices.length)
    .sort((a, b) => rank(b.choices[0]) - rank(a.choices[0]));
}
