import { filesNamed, LOCAL, repository, USER, worktreeAt } from "./parts.mjs";

const everyKind = (directory) =>
  ["CLAUDE.local.md", ".claude/rules/a.md", ".claude/CLAUDE.md", "CLAUDE.md"].map((name) => `${directory}/${name}`);
const usersOwn = ["~/.claude/rules/a.md", "~/.claude/CLAUDE.md"];
const rulesWith = (...fields) =>
  Object.fromEntries(fields.map((field, n) => [`.claude/rules/${n}.md`, `---\n${field}\n---\nA rule.\n`]));

export const instructionCases = {
  order: {
    setup: repository,
    files: filesNamed(...everyKind("."), ...everyKind(".."), ...everyKind("child"), ...usersOwn, "memory:MEMORY.md"),
  },
  "a project inside the home directory": { cwd: "~/app", files: filesNamed(...usersOwn, "~/CLAUDE.md") },
  "a worktree beside its repository": {
    setup: worktreeAt("../fix"),
    cwd: "../fix",
    files: filesNamed(...everyKind(".")),
  },
  "a worktree inside its repository": {
    setup: worktreeAt(".claude/worktrees/fix"),
    cwd: ".claude/worktrees/fix",
    files: filesNamed(...everyKind("."), ...everyKind(".claude/worktrees/fix"), "../CLAUDE.md"),
  },
  "files with nothing to say": {
    files: { "CLAUDE.md": " \n", "CLAUDE.local.md": "<!-- a -->\n", ".claude/CLAUDE.md": "---\na: 1\n---\n" },
  },
  "a file over 4 MiB": { files: { "CLAUDE.md": "a\n".repeat(2_200_000), "CLAUDE.local.md": "a\n".repeat(50_000) } },
  "which files are rules": {
    unordered: true,
    files: filesNamed(...["z.md", "B.md", "a.md", "m/x.md", ".h.md", "t.txt", "u.MD"].map((n) => `.claude/rules/${n}`)),
  },
  "rules with paths": {
    files: {
      ...rulesWith("paths: src/**", "paths:\n  - a", "paths: **/*.ts", "paths: ['**', a]", "paths: ['**/*']"),
      "~/.claude/rules/a.md": "---\npaths: a\n---\nA rule.",
      "CLAUDE.md": "---\npaths: a\n---\nNot a rule.",
    },
  },
  "rules whose paths narrow nothing": {
    unordered: true,
    files: rulesWith("paths: '**'", "paths: []", "paths:", "paths: '**, **'", "paths: 5", "paths: /**", "globs: a"),
  },
  "linked files": {
    files: filesNamed("a.md", "../b.md", "../c.md", "../d.md", "shared/e.md"),
    links: {
      "CLAUDE.md": "a.md",
      "CLAUDE.local.md": "a.md",
      ".claude/CLAUDE.md": "../b.md",
      ".claude/rules/outside.md": "../c.md",
      ".claude/rules/inside": "shared",
      ".claude/rules/loop": ".claude/rules",
      "~/.claude/rules/outside.md": "../d.md",
    },
  },
  "a .claude directory linked from outside": {
    files: filesNamed("../kit/CLAUDE.md", "../kit/rules/a.md"),
    links: { ".claude": "../kit" },
  },
  claudeMdExcludes: {
    files: {
      ...filesNamed(...everyKind("."), ...usersOwn, "a.md", "b.md", "memory:MEMORY.md"),
      "CLAUDE.md": "@a.md @b.md",
      [USER]: { claudeMdExcludes: ["**/home/**"] },
      [LOCAL]: { claudeMdExcludes: ["**/a.md", "CLAUDE.local.md", ".claude/CLAUDE.md"] },
    },
  },
  "claudeMdExcludes with an absolute path": {
    setup: (world) => world.write({ [LOCAL]: { claudeMdExcludes: [world.path("../CLAUDE.md"), ""] } }),
    files: filesNamed("CLAUDE.md", "../CLAUDE.md"),
  },
  "AGENTS.md alone": {
    setup: repository,
    files: {
      ...filesNamed("../AGENTS.md", ".claude/AGENTS.md", "AGENTS.local.md", "~/.claude/AGENTS.md", "a.md"),
      ...filesNamed(...usersOwn, ".claude/rules/a.md", "../.claude/rules/a.md"),
      "AGENTS.md": "@a.md",
    },
  },
  "AGENTS.md beside CLAUDE.md": { files: filesNamed("AGENTS.md", "CLAUDE.md") },
  "AGENTS.md beside CLAUDE.local.md": { files: filesNamed("AGENTS.md", "CLAUDE.local.md") },
  "AGENTS.md beside .claude/CLAUDE.md": { files: filesNamed("AGENTS.md", ".claude/CLAUDE.md") },
  "AGENTS.md below a CLAUDE.md": { setup: repository, files: filesNamed("AGENTS.md", "../CLAUDE.md") },
  "AGENTS.md below the user's CLAUDE.md": { cwd: "~/app", files: filesNamed("~/app/AGENTS.md", ...usersOwn) },
  "AGENTS.md beside an empty CLAUDE.md": { files: { ...filesNamed("AGENTS.md"), "CLAUDE.md": "" } },
  "AGENTS.md beside an excluded CLAUDE.md": {
    files: { ...filesNamed("AGENTS.md", "CLAUDE.md"), [LOCAL]: { claudeMdExcludes: ["**/CLAUDE.md"] } },
  },
  "AGENTS.md that repeats a rule": {
    files: { "AGENTS.md": "Same.\n\n", ".claude/rules/a.md": "<!-- a -->\nSame.", ".claude/AGENTS.md": "Other." },
  },
  "AGENTS.md that repeats the user's file": { files: { "AGENTS.md": "Same.", "~/.claude/CLAUDE.md": "Same." } },
  "AGENTS.md imported by a rule": { files: { "AGENTS.md": "Text.", ".claude/rules/a.md": "@../../AGENTS.md" } },
  "a CLAUDE.md that links to AGENTS.md": { files: filesNamed("AGENTS.md"), links: { "CLAUDE.md": "AGENTS.md" } },
  "AGENTS.md imported": { files: { ...filesNamed("AGENTS.md"), "CLAUDE.md": "@AGENTS.md" } },
  "AGENTS.md in a worktree inside its repository": {
    setup: worktreeAt("fix"),
    cwd: "fix",
    files: filesNamed("AGENTS.md", "fix/AGENTS.md"),
  },
};
