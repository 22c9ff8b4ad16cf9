import { expect, test } from "vitest";
import { bestChoices } from "./choices";

const GROUPS = {
  Notes: [{ label: "Credit cards", keywords: "billing_rules.md", to: "/note" }],
  Actions: [{ label: "Edit", to: "/edit" }],
};
const found = (...terms: string[]) => bestChoices(GROUPS, terms).flatMap(({ choices }) => choices.map(({ to }) => to));

test("an action typed in full comes before a note that only holds the word", () => {
  expect(found("edit")).toEqual(["/edit", "/note"]);
  expect(found()).toEqual(["/note", "/edit"]);
});

test("a note is found by its file's name", () => expect(found("billing_rules")).toEqual(["/note"]));
