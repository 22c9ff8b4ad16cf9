import { expect, test } from "vitest";
import { citedIn } from "@/lib/memory/citations";
import { doubtedIn, goneReports } from "./gone";

const removedIn = (text) => citedIn(text).map((cited) => ({ ...cited, state: "removed", commits: [] }));

test.each([
  "We got rid of `src/a.ts`.",
  "Once ~~`src/a.ts`~~, and no more.",
  "Text\n\n## Removed\n\n- `src/a.ts`\n- `OldCart`",
  "~~The parser lives in `src/a.ts`.~~",
  "## Removed\n\n### Parser\n\n- `src/a.ts`",
  "## Removed\n\n```sh\n# build\n```\n\n- `src/a.ts`",
  "Do not use `OldCart`.",
  "Never create a `src/a.ts`.",
  "**Replaces:** `docs/a.md`",
  "The basket replaces `OldCart`.",
])("knows that it is gone: %s", (text) => {
  expect(removedIn(text)).not.toEqual([]);
  expect(doubtedIn({ text }, removedIn(text))).toEqual([]);
});

test.each([
  "~~One~~ `src/a.ts` ~~two~~",
  "Never add logic to `src/a.ts`.",
  "`src/a.ts` replaces the first client, so use it.",
  "## Removed\n\nMuch.\n\n## Layout\n\n- `src/a.ts`",
])("takes it to be there: %s", (text) => {
  expect(doubtedIn({ text }, removedIn(text))).toHaveLength(1);
});

test.each([
  ["# Cart review (March 2026)\n\n## Totals\n\nSee `src/a.ts`.", "info"],
  ["Round once.\n\n**Why:** `src/a.ts` rounds twice.", "info"],
  ["Round once.\n\n**Why:** two faults.\n\n- `src/a.ts` rounds twice.", "info"],
  ["**Why:** rounding.\n\n**How to apply:** go through `src/a.ts`.", undefined],
  ["- `src/a.ts` — added a locale", "info"],
  ["Match the legacy `src/a.ts`.", "info"],
  ["Append to `signals.md`.", "info"],
  ["Wrap a page that has routes (like `OldCart`).", "info"],
  ["## Cart review (March 2026)\n\n### Totals\n\nSee `src/a.ts`.", "info"],
  ["## Double rounding (fixed)\n\nSee `src/a.ts`.", "info"],
  ["The till is ported from `src/a.ts`.", "info"],
  ["## Fixed prices\n\nSee `src/a.ts`.", undefined],
  ["## Rules\n\n```sh\n# resolved\n```\n\nSee `src/a.ts`.", undefined],
  ["# Code review rules\n\nKeep totals in `src/a.ts`.", undefined],
])("a dated report, a reason or an example is only a suggestion: %s", (text, severity) => {
  const [report] = goneReports({ notes: [] }, { text, path: "a.md" }, removedIn(text));
  expect(report.severity).toBe(severity);
});

const OPENING = `${"Totals round once, at the end. ".repeat(40)}\n\n`;
const LEAD = "Each line keeps its exact price until the sum is taken, and so";
const PASSING = `${OPENING}${LEAD} does \`OldCart\`.`;

test.each([
  ["in passing", "info", PASSING],
  ["in the opening", undefined, `${LEAD} does \`OldCart\`.\n\n${OPENING}`],
  ["as a subject", undefined, `${OPENING}${LEAD} on.\n- **Totals:** \`OldCart\` adds them up.`],
  ["as what to use", undefined, `${OPENING}${LEAD} you call \`OldCart\` last.`],
  ["as how to apply it", undefined, `${OPENING}**How to apply:** ${LEAD} does \`OldCart\`.`],
  ["with another", undefined, `${OPENING}${LEAD} do \`OldCart\` and \`OldTill\`.`],
])("a long note cites it %s: %s", (_, severity, text) => {
  const [report] = goneReports({ notes: [] }, { text, path: "a.md" }, removedIn(text));
  expect(report.severity).toBe(severity);
});

test("a passing mention still warns in an index, and of a path that moved", () => {
  const index = { text: PASSING };
  const moved = removedIn(PASSING).map((citation) => ({ ...citation, state: "moved" }));
  const reports = [
    ...goneReports({ notes: [], index }, index, removedIn(PASSING)),
    ...goneReports({ notes: [] }, { text: PASSING, path: "a.md" }, moved),
  ];
  expect(reports.map(({ severity }) => severity)).toEqual([undefined, undefined]);
});
