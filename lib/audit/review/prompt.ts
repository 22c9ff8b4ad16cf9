import type { Card } from "@/lib/memory/cards";
import type { Reason } from "./suspicion";

// These name files and never quote them: Claude reads the files itself, and a note is untrusted text.

const placeOf = ({ file, lines }: Card) => {
  if (!lines) return file.file;
  return `${file.file} (${lines.from === lines.to ? `line ${lines.from}` : `lines ${lines.from}-${lines.to}`})`;
};

export function promptForCard(card: Card, reasons: Reason[], projectDir: string | null): string {
  return [
    `Is this memory of yours still true? Read ${placeOf(card)}.`,
    `Why I ask:\n${reasons.map(({ text }) => `- ${text}`).join("\n")}`,
    `Check each claim against ${projectDir ? `the code and git history in ${projectDir}, and against ` : ""}the other notes in ${card.folder.path}. Say what still holds, what does not and what contradicts it, with evidence. Then recommend one: keep, rewrite (give the text) or delete. Change no file.`,
  ].join("\n\n");
}

export function promptForGroup(cards: Card[]): string {
  return [
    `These memories, from different projects, look like one rule:\n${cards.map((card) => `- ${placeOf(card)}`).join("\n")}`,
    "Read them. Do any contradict each other, or hold only in their own project? Write one short wording that is true everywhere, fit for my global CLAUDE.md, and list the copies that should stay. Change no file.",
  ].join("\n\n");
}
