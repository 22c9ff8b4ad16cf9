import { expect, test } from "vitest";
import { outdatesEntry } from "./drift";

const BEFORE = "Deploy from the release branch.\n\n**Why:** main broke twice.";

test.each([
  ["Deploy from a tag.\n\n**Why:** main broke twice.", true],
  ["Never deploy from the release branch.\n\n**Why:** main broke twice.", true],
  ["Always deploy from the release branch.\n\n**Why:** main broke twice.", false],
  ["Deploy from the release branch. Tell the team.\n\n**Why:** main broke twice.", false],
  ["Deploy from the release branch.\n\n**Why:** it is tested.", false],
])("an edit to %j outdates the entry: %s", (after, outdates) => {
  expect(outdatesEntry({ title: "Not main", hook: "only the release branch ships" }, BEFORE, after)).toBe(outdates);
});
