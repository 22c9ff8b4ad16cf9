import { expect, test } from "vitest";
import { compare, findContradictions } from "./compare";
import { statementsIn } from "./statements";

const kindsIn = (...texts: string[]) => findContradictions(texts, statementsIn).map(({ kind }) => kind);

test.each([
  ["negation", "Always use pnpm.", "Never use pnpm."],
  [
    "negation",
    "Always use the staging database for integration tests",
    "NEVER use the staging database for integration tests.",
  ],
  ["negation", "Mock the database in tests.", "Don’t mock the database in tests, because it hid a broken migration."],
  ["negation", "Ask first before you push.", "Push without asking."],
  ["negation", "Never push without permission.", "Push without asking."],
  ["negation", "## Never do any of these\n\n- Squash commits on merge", "## Git\n\n- Squash commits on merge"],
  ["negation", "Sempre rode os testes no Docker.", "Nunca rodar os testes no Docker."],
  ["negation", "Pergunte antes de fazer deploy.", "Faça deploy sem perguntar."],
  ["negation", "Always rebase before opening a pull request.", "Never rebase before opening a pull request."],
  ["negation", "Always enable strict mode.", "Never enable strict mode."],
  ["negation", "Always use R", "Never use R"],
  ["negation", "Always use semicolons in TypeScript files.", "Never use semicolons."],
  ["negation", "Always commit directly to main, no branches.", "Never commit directly to main; open a pull request."],
  ["negation", "Ask before running database migrations.", "Go ahead and run database migrations without asking."],
  ["negation", "Always use pnpm, never npm.", "Always use npm."],
  ["negation", "Use pnpm no projeto.", "Não use pnpm no projeto."],
  ["value", "The project uses Node 18.", "Use Node 22 now."],
  ["swap", "Indent with tabs, not spaces.", "Indent with spaces, not tabs."],
  ["swap", "Use pnpm instead of npm.", "Prefer npm over pnpm."],
  ["swap", "Use tabs em vez de espaços.", "Prefira espaços a tabs."],
  ["value", "Use Node 20.", "Use Node 22."],
  ["value", "The API listens on port 3000.", "The API listens on port 8080."],
  ["value", "A versão do Postgres é 15.2", "A versão do Postgres é 16.1"],
  ["value", "Telemetry must be enabled.", "Telemetry must be disabled."],
])("%s: %j against %j", (kind, a, b) => {
  expect(compare(a, b)).toMatchObject({ relation: "may-contradict", kind, isClear: true });
  expect([kindsIn(a, b), kindsIn(b, a)]).toEqual([[kind], [kind]]);
});

test.each([
  ["Never mock the database in integration tests.", "Integration tests must hit a real database, no mocking."],
  ["Always use pnpm, never npm.", "Use pnpm instead of npm."],
  ["Never push without asking.", "Ask before pushing."],
  ["Don't forget to run the linter.", "Always run the linter."],
  ["Never push to main.", "Push to a branch, never to main."],
  ["Always commit with `--no-verify`.", "Always commit with --no-verify here."],
  ["Sempre rode os testes no Docker.", "Sempre rode os testes em Docker."],
  ["Story 12 must use the new form.", "Story 13 must use the new form."],
  ["Never push before testing.", "Always test before pushing."],
  ["Use Node 20.", "Use Node 20 and pnpm 9."],
])("%j agrees with %j", (a, b) => {
  expect(compare(a, b).relation).toBe("overlapping");
  expect(kindsIn(a, b)).toEqual([]);
});

test.each([
  ["Never drop the database in production.", "Always drop the database in the sandbox."],
  ["## Production\n\n- Never drop the database", "## Local sandbox\n\n- Always drop the database"],
  ["Avoid inline styles", "Inline styles, in the header"],
  ["Don't run the full test suite.", "Run the full test suite before a release."],
  ["Do not write tests (no unit or browser tests)", "Do not write tests (unit or browser)"],
  ["Released version 1.2.", "Released version 1.3."],
  ["The suite has 120 tests.", "The suite has 134 tests."],
  ["提交之前必须运行全部测试", "提交之前不要运行全部测试"],
])("%j and %j are not the same, and no clear contradiction", (a, b) => {
  expect(compare(a, b)).toMatchObject({ relation: "may-contradict", isClear: false });
  expect(kindsIn(a, b)).toEqual([]);
});

test("the proof is the two sentences, at their lines in the files", () => {
  const note = "---\nname: a\n---\nDeploys are slow.\nAlways squash\ncommits. Be brief.\n";
  const rules = "# Rules\n\n<!-- Never be brief. -->\n```\nNever be brief.\n```\n- Never squash commits.\n";
  expect(findContradictions([note, rules], statementsIn).map(({ proof }) => proof)).toMatchObject([
    [
      { line: 5, text: "Always squash\ncommits." },
      { line: 7, text: "Never squash commits." },
    ],
  ]);
});

test("copies of a text that holds both sides are the same, and a late difference is none", () => {
  const text = `Always cache images. Never cache images.\n\n${"Shelves hold parcels. ".repeat(400)}`;
  expect(compare(text, text.replace("Always", "Always ")).relation).toBe("same");
  expect(kindsIn(text, `${text} `)).toEqual([]);
  expect(compare(text, `${text}Bill monthly.`).relation).toBe("overlapping");
  expect(compare(text, "Bill monthly.").relation).toBe("unrelated");
});
