import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { atOnce } from "@/lib/memory/util/steps";
import { taughtMoreThanOnce } from "./taught";

type Wording = [description: string, rule: string];

/** Model-written: one rule as two projects might have stored it. */
const REWORDED: Record<string, [Wording, Wording]> = {
  pnpm: [
    ["Package manager choice", "Always use pnpm, never npm."],
    ["pnpm only", "Use pnpm instead of npm."],
  ],
  coauthor: [
    ["No Co-Authored-By trailer in commits", "Do not add a Co-Authored-By line to commit messages."],
    ["Commit attribution", "Leave the Claude co-authored-by trailer out of git commits."],
  ],
  summary: [
    [
      "User wants terse replies with no trailing summary",
      "Don't summarize what you just did at the end of a response.",
    ],
    ["Skip end-of-response summaries", "Keep responses terse and stop adding a trailing summary; the diff is enough."],
  ],
  push: [
    ["Ask before pushing to the remote", "Never run git push without explicit permission."],
    ["No unprompted pushes", "Wait for explicit permission before any git push to a remote branch."],
  ],
  emoji: [
    ["No emojis in code or docs", "Do not put emojis in source files, comments or documentation."],
    ["Avoid emoji", "Keep emoji out of documentation and code comments."],
  ],
  lint: [
    ["Run lint and typecheck before committing", "Run the linter and the type checker before every commit."],
    ["Pre-commit checks", "Before a commit, lint and typecheck have to pass."],
  ],
  portuguese: [
    ["Responder sempre em português", "Responda em português do Brasil, mesmo com código em inglês."],
    ["Idioma das respostas", "O usuário quer respostas em português do Brasil; o código fica em inglês."],
  ],
  japanese: [
    ["コミットメッセージは日本語", "コミットメッセージは必ず日本語で書くこと。"],
    ["言語の決まり", "日本語でコミットメッセージを書く。"],
  ],
};

/** On the same subjects as those above and as each other, and not the same rule. */
const DISTINCT: Wording[] = [
  ["Commit messages use conventional prefixes", "Start each commit message with feat, fix or chore."],
  ["Keep commits small", "One logical change per commit."],
  ["Run tests in Docker", "Run the test suite inside the Docker container."],
  ["Run tests before merging", "Run the full test suite before merging a pull request."],
  ["Never force push", "Do not force push to a shared branch."],
  ["Comments explain why", "Code comments say why, not what."],
  ["Pin dependency versions", "Install npm packages with exact versions."],
  ["Lint config is generated", "Do not edit the lint configuration by hand."],
  ["テストはDockerで", "テストは必ずDockerの中で実行すること。"],
  ["Nunca apagar migrações", "Não apague migrações antigas do banco."],
];

function groupsIn(projects: Record<string, Wording>[]) {
  const home = createHome();
  for (const [at, notes] of projects.entries()) {
    const files = Object.entries(notes).map(([name, [description, body]]) => [
      `${name}.md`,
      note(name, { type: "feedback", description, body }),
    ]);
    home.project(`p${at}`, Object.fromEntries(files));
  }
  return atOnce(taughtMoreThanOnce(openWorkspace(home).model)).map(({ cards }) =>
    cards.map(({ title }) => title).join(),
  );
}

test("finds rewordings and leaves rules on the same subject apart", () => {
  const side = (at: 0 | 1) => Object.fromEntries(Object.entries(REWORDED).map(([name, pair]) => [name, pair[at]]));
  const found = groupsIn([side(0), side(1), ...DISTINCT.map((wording, at) => ({ [`other${at}`]: wording }))]);
  expect(found.sort()).toEqual(
    Object.keys(REWORDED)
      .sort()
      .map((name) => `${name},${name}`),
  );
});

test("copies inside one project are not taught twice", () => {
  const rule: Wording = ["Squash when merging", "Squash commits when merging a branch."];
  expect(groupsIn([{ a: rule, b: rule }])).toEqual([]);
});

test("links to files of one name do not make two rules alike", () => {
  const home = createHome();
  home.project("a", { "MEMORY.md": "- Cache off. See [it](project_overview_notes.md).\n" });
  home.project("b", { "MEMORY.md": "- Tabs. See [[market]] and [that](project_overview_notes.md).\n" });
  expect(atOnce(taughtMoreThanOnce(openWorkspace(home).model))).toEqual([]);
});
