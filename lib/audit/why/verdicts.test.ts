import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { Workspace } from "@/lib/disk/workspace";
import { termsOfQuestion } from "./question";
import { findMatches, markOpposite, rankMatches } from "./verdicts";

const RULE = "- Never mock the database\n";
const filler = "- filler\n".repeat(200);

function ask({ model }, question: string) {
  const project = model.projects.find(({ name }) => name === "app");
  return rankMatches(
    findMatches(model, project, termsOfQuestion(question)).map((match) => markOpposite(match, question)),
  );
}

function withApp(files: Record<string, string>) {
  const home = createHome();
  home.project("app", files);
  return openWorkspace(home);
}

test("most of the words are only near, and the missing one is named", () => {
  const workspace = withApp({ "MEMORY.md": "- Use pnpm to install packages\n" });
  expect(ask(workspace, "use yarn to install packages")).toMatchObject([{ strength: "near", missing: ["yarn"] }]);
  expect(ask(workspace, "install packages with pnpm")).toMatchObject([{ strength: "sure", verdict: "loads" }]);
});

test.each([
  ["always use default exports", "- Never use default exports in components, pages or workers", true],
  ["never mock the database", "- Always mock the database", true],
  ["use npm", "- Use pnpm, not npm", true],
  ["push without asking", "- Ask before you push", true],
  ["always squash commits", "## Never do these\n- Squash commits", true],
  ["sempre use mocks", "- Nunca use mocks", true],
  ["use pnpm", "- Use pnpm, not npm", undefined],
  ["don't mock the database", RULE, undefined],
  ["mock database", RULE, undefined],
  ["never push without asking", "- Ask before you push", undefined],
])("%j against %j is its opposite: %s", (question, index, isOpposite) => {
  const [match] = ask(withApp({ "MEMORY.md": index }), question);
  expect([match?.isOpposite, match?.strength]).toEqual([isOpposite, isOpposite ? "near" : "sure"]);
});

test("an entry with most of the words does not load what only its note says", () => {
  const body = "Yarn was dropped.";
  const workspace = withApp({ "MEMORY.md": "- [A](a.md) — install packages with pnpm\n", "a.md": note("a", { body }) });
  expect(ask(workspace, "use yarn to install packages")).toMatchObject([{ verdict: "hook-silent" }]);
});

test("words in a heading, or one above it, find the section once", () => {
  const workspace = withApp({
    "MEMORY.md": `${filler}## Browsers\n### Viewport timeouts\n- Ten seconds\n- Retry once\n`,
  });
  for (const question of ["viewport timeouts", "browser timeouts"]) {
    expect(ask(workspace, question)).toMatchObject([
      { strength: "sure", verdict: "past-cut", title: "Viewport timeouts", line: 203 },
    ]);
  }
});

test("a section about the subject leads, before a loading entry that has the words by chance", () => {
  const byChance = `- A timeout hid ${"the sticky bar and ".repeat(6)}the viewport\n`;
  const workspace = withApp({
    "MEMORY.md": `${byChance}${filler}## Viewport timeouts\n- Timeout: 10 s\n- Timeout: 60 s\n`,
  });
  expect(ask(workspace, "viewport timeouts").map(({ verdict }) => verdict)).toEqual(["past-cut", "loads"]);
});

test("of an entry that the cut falls in, only the words above it load", () => {
  const workspace = withApp({ "MEMORY.md": `${"- filler\n".repeat(199)}- Deploy on Fridays\n  and tag releases\n` });
  expect(ask(workspace, "deploy Fridays")).toMatchObject([{ verdict: "loads" }]);
  expect(ask(workspace, "tag releases")).toMatchObject([{ verdict: "past-cut" }]);
});

test("what loads is the answer, before a copy that does not", () => {
  const workspace = withApp({ "MEMORY.md": RULE, "a.md": note("a", { body: RULE }) });
  expect(ask(workspace, "mock database").map(({ verdict }) => verdict)).toEqual(["loads", "unlinked"]);
});

test("an added folder is not stranded, and an import that needs approval does not load", () => {
  const home = createHome();
  const { dir } = home.project("app", { "MEMORY.md": "# Memory\n" });
  home.write("added/MEMORY.md", RULE);
  home.write("outside.md", RULE);
  home.write(`${dir}/CLAUDE.md`, "@~/outside.md\n");
  const folders = [home.path("added"), home.path("outside.md")];
  const verdicts = ask(new Workspace({ ...openWorkspace(home).env, folders }), "mock database").map(
    ({ verdict }) => verdict,
  );
  expect(verdicts).toEqual(["unapproved", "on-request"]);
});

test("the agent that a setting starts has its memory loaded", () => {
  const home = createHome();
  const { dir } = home.project("app", { "MEMORY.md": "# Memory\n" });
  home.write(`${dir}/.claude/agents/a.md`, "---\nname: critic\ndescription: Reviews\nmemory: local\n---\n");
  home.write(`${dir}/.claude/agent-memory-local/critic/MEMORY.md`, RULE);
  expect(ask(openWorkspace(home), "mock database")).toMatchObject([{ verdict: "agent" }]);
  home.write(`${dir}/.claude/settings.json`, '{ "agent": "critic" }');
  expect(ask(openWorkspace(home), "mock database")).toMatchObject([{ verdict: "loads" }]);
});

test("words inside a comment are found there, in an index and in an instruction file", () => {
  const comment = "<!-- Never mock the database -->\n\n- Deploy on Fridays\n";
  const home = createHome();
  home.project("app", { "MEMORY.md": comment });
  home.write("code/app/CLAUDE.md", comment);
  expect(ask(openWorkspace(home), "mock the database").map(({ verdict, line }) => [verdict, line])).toEqual([
    ["commented-out", 1],
    ["commented-out", 1],
  ]);
});
