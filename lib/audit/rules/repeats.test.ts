import { expect, test } from "vitest";
import { checked, FAKE_SECRETS } from "@/e2e/support/findings";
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

test.each([
  ["**Why:**", "warning"],
  ["**How to apply:**", "info"],
  ["**Fixtures:**", "info"],
])("a repeated rule that goes on with %s is a %s", async (label, severity) => {
  const body = `Always ${RULE}\n\n${label} ${"a migration once passed and then failed on release. ".repeat(6)}`;
  const { findings } = await checked("repeats-instructions", { "b.md": says(body) }, (home, { dir }) =>
    home.write(`${dir}/CLAUDE.md`, `Always ${RULE}\n`),
  );
  expect(findings).toMatchObject([{ severity }]);
});

test("what a log says is a suggestion, and a secret in it is still an error", async () => {
  const body = `The migration is in progress. ${FAKE_SECRETS.github}`;
  const files = { "a.md": note("a", { body, modified: "2024-03-01" }) };
  const levels = async (rule: string) =>
    (await checked(rule, { ...files, "story-12.md": files["a.md"] })).findings.map(({ severity }) => severity);
  expect(await levels("in-progress")).toEqual(["warning", "info"]);
  expect(await levels("secret")).toEqual(["error", "error"]);
});

test("a contradiction names both lines and the newer note, and quotes no secret", async () => {
  const rule = (word: string, modified: string) =>
    note("a", { type: "feedback", modified, body: `${word} deploy with the token ${FAKE_SECRETS.github}` });
  const files = { "a.md": rule("Always", "2024-05-01"), "b.md": rule("Never", "2024-03-01") };
  const { findings, project, fix } = await checked("contradiction", files);
  expect(findings).toMatchObject([
    { file: project.file("b.md"), line: 9, other: { file: project.file("a.md"), line: 9 } },
  ]);
  expect(findings[0].message).toMatch(/token …”\. a\.md is newer \(2024-05-01\)\.$/);
  expect(await fix("Keep this, delete b.md")).toEqual([]);
});

test("an entry that drifted takes its note's rule", async () => {
  const { fix, read } = await checked("entry-drift", {
    "MEMORY.md": "- [Installs](a.md) — always use pnpm\n",
    "a.md": says("Never use pnpm."),
  });
  expect(await fix()).toEqual([]);
  expect(read("MEMORY.md")).toBe("- [Installs](a.md) — Never use pnpm.\n");
});
