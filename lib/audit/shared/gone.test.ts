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
  ["# Code review rules\n\nKeep totals in `src/a.ts`.", undefined],
])("a dated report, a reason or an example is only a suggestion: %s", (text, severity) => {
  const [report] = goneReports({ notes: [] }, { text, path: "a.md" }, removedIn(text));
  expect(report.severity).toBe(severity);
});
