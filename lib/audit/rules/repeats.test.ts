import { expect, test } from "vitest";
import { checked } from "@/e2e/support/findings";
import { note } from "@/e2e/support/home";

const RULE = "run integration tests against a real Postgres database, never a mocked connection";
const says = (body: string) => note("rule", { type: "feedback", body });

async function reported(first: string, second: string) {
  const duplicates = await checked("duplicate-note", { "a.md": says(first), "b.md": says(second) });
  const repeats = await checked("repeats-instructions", { "b.md": says(second) }, (home, { dir }) =>
    home.write(`${dir}/CLAUDE.md`, `${first}\n`),
  );
  return [...duplicates.findings, ...repeats.findings].map(({ rule }) => rule);
}

test("a rule said again is a duplicate and a repeat", async () => {
  expect(await reported(`Always ${RULE}`, `You must ${RULE}`)).toEqual(["duplicate-note", "repeats-instructions"]);
});

test.each([
  [`Always ${RULE}`, `Never ${RULE}`],
  [`## Never do these\n\n- ${RULE}`, RULE],
  [`On port 5432, ${RULE}`, `On port 5433, ${RULE}`],
  [
    "Indent every source file in the repository with tabs, not spaces",
    "Indent every source file in the repository with spaces, not tabs",
  ],
])("%j and %j contradict, and are neither", async (first, second) => {
  expect(await reported(first, second)).toEqual([]);
});
