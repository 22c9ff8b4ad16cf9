import { expect, test } from "vitest";
import { citedIn } from "@/lib/memory/citations";
import { doubtedIn } from "./gone";

const removedIn = (text) => citedIn(text).map((cited) => ({ ...cited, state: "removed", commits: [] }));

test.each([
  "We got rid of `src/a.ts`.",
  "Once ~~`src/a.ts`~~, and no more.",
  "Text\n\n## Removed\n\n- `src/a.ts`\n- `OldCart`",
  "Do not use `OldCart`.",
  "Never create a `src/a.ts`.",
  "The basket replaces `OldCart`.",
])("knows that it is gone: %s", (text) => {
  expect(removedIn(text)).not.toEqual([]);
  expect(doubtedIn({ text }, removedIn(text))).toEqual([]);
});

test.each([
  "Never add logic to `src/a.ts`.",
  "`src/a.ts` replaces the first client, so use it.",
  "## Removed\n\nMuch.\n\n## Layout\n\n- `src/a.ts`",
])("takes it to be there: %s", (text) => {
  expect(doubtedIn({ text }, removedIn(text))).toHaveLength(1);
});
