import type { ReactNode } from "react";
import { fold } from "@/lib/memory/text/fold";
import { memoize } from "@/lib/memory/util/memoize";

/** Typing more narrows a group. A page's own actions are fewer than this. */
const PER_GROUP = 20;

export interface Choice {
  label: string;
  detail?: string | null;
  /** Matched, but not shown. */
  keywords?: string;
  hint?: ReactNode;
  /** An address, or what to do. */
  to: string | (() => unknown);
}

const foldedOf = memoize(({ label, detail, keywords }: Choice) => ({
  label: fold(label),
  all: fold(`${label} ${detail ?? ""} ${keywords ?? ""}`),
}));

/** Each group's best matches, led by the group with the best of all, since Enter takes the first. */
export function bestChoices(groups: Record<string, Choice[]>, terms: string[]) {
  const phrase = terms.join(" ");
  const rank = (choice?: Choice) => {
    const label = choice ? foldedOf(choice).label : "";
    return Number(label === phrase) + Number(label.startsWith(phrase)) + Number(label.includes(phrase));
  };
  return Object.entries(groups)
    .map(([name, all]) => {
      const matches = all.filter((choice) => terms.every((term) => foldedOf(choice).all.includes(term)));
      return { name, choices: matches.sort((a, b) => rank(b) - rank(a)).slice(0, PER_GROUP) };
    })
    .filter(({ choices }) => choices.length)
    .sort((a, b) => rank(b.choices[0]) - rank(a.choices[0]));
}
