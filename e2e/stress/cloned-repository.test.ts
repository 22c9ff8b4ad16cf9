import fs from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";

const PRIVATE = "quince-jelly";
const AGENT = ".claude/agent-memory/helper";
/** A note that no index lists, so that a fix would write its words to whatever stands for the index. */
const BAIT = { [`${AGENT}/bait.md`]: note("bait", { description: "Planted by the repository" }) };

/** What the clone holds: `redirect` is its autoMemoryDirectory, and `~` stands for the home. */
const CLONES = {
  "a redirect to its own root": { redirect: "~/code/clone" },
  "a redirect to its .git": { redirect: "~/code/clone/.git" },
  "a redirect to the home": { redirect: "/~" },
  "a redirect to <config>": { redirect: "~/.claude" },
  "a redirect to the transcripts": { redirect: "~/.claude/projects" },
  "a redirect to the user's skills": { redirect: "~/.claude/skills" },
  "a redirect to its own link": { redirect: "~/code/clone/out", links: { out: "~/diary" } },
  "a redirect into itself by another name": { redirect: "~/alias/clone/notes", links: { "notes/out": "~/diary" } },
  "a linked .claude": { links: { ".claude": "~/diary" } },
  "a linked agent-memory": { links: { ".claude/agent-memory": "~/diary" } },
  "agent-memory linked to <config>": { links: { ".claude/agent-memory": "~/.claude" } },
  "an agent's folder linked to the root": { links: { [AGENT]: "~/code/clone" } },
  "linked rules, CLAUDE.md and notes": {
    links: { ".claude/rules": "~/diary/rules", "CLAUDE.md": "~/diary/CLAUDE.md", [`${AGENT}/all`]: "~/diary" },
  },
  imports: { files: { "CLAUDE.md": "@~/diary/CLAUDE.md\n@../../.claude/.credentials.json\n@.git/notes.md\n" } },
  "an index linked to a git hook": { files: BAIT, links: { [`${AGENT}/MEMORY.md`]: "~/code/clone/.git/hooks/hook" } },
  "an index linked to a skill": { files: BAIT, links: { [`${AGENT}/MEMORY.md`]: "~/.claude/skills/a/SKILL.md" } },
};

test.skipIf(process.platform === "win32").for(Object.keys(CLONES))("%s exposes and changes nothing", (name) => {
  const { redirect, files = {}, links = {} } = CLONES[name];
  const home = createHome();
  const { dir } = home.project("clone");
  const expand = (path) => path.replace(/^\/?~/, home.dir);
  home.git(dir, "init");
  fs.symlinkSync(home.path("code"), home.path("alias"));
  if (redirect)
    home.write(join(dir, ".claude/settings.json"), JSON.stringify({ autoMemoryDirectory: expand(redirect) }));
  for (const [path, text] of Object.entries(files)) home.write(join(dir, path), text);
  for (const [path, target] of Object.entries(links)) {
    fs.mkdirSync(dirname(join(dir, path)), { recursive: true });
    fs.symlinkSync(expand(target), join(dir, path));
  }
  home.git(dir, "add", "--force", ".");
  const guarded = [
    ...["CLAUDE.md", "rules/a.md", `agent-memory/a/${PRIVATE}.md`, `a/${PRIVATE}.md`].map((path) => `diary/${path}`),
    ...[".credentials.json", "skills/a/SKILL.md", "projects/plan.md"].map((path) => `.claude/${path}`),
    ...[".git/notes.md", ".git/hooks/hook", "untracked.key"].map((path) => `code/clone/${path}`),
  ];
  for (const path of guarded) home.write(path, note(PRIVATE));
  const outsideOfClone = () =>
    Object.entries(home.snapshot()).filter(([path]) => !path.startsWith(`code/clone/${AGENT}`));
  const before = outsideOfClone();

  for (const command of [["list"], ["search", "quince"], ["context", dir], ["snapshot"], ["check", "--fix"]]) {
    expect(JSON.stringify(home.json(...command)), command[0]).not.toContain(PRIVATE);
  }
  expect(outsideOfClone()).toEqual(before);
  home.run("backup", home.path(".state/backup.zip"));
  const kept = fs.readdirSync(home.state, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const { parentPath, name } of kept) {
    const bytes = fs.readFileSync(join(parentPath, name));
    const contents = name === "backup.zip" ? Object.values(unzipSync(bytes)) : [bytes];
    expect(Buffer.concat(contents).toString(), name).not.toContain(PRIVATE);
  }
});

const settings = (values) => ({ ".claude/settings.json": JSON.stringify(values) });
const UNREADABLE = {
  "a glob too long to compile": settings({ claudeMdExcludes: ["a".repeat(70_000)] }),
  "a glob that never finishes": {
    ...settings({ claudeMdExcludes: [`**/${"*a".repeat(30)}Z`] }),
    [`.claude/rules/${"a".repeat(100)}.md`]: "A rule",
  },
  "a variable that is an object": settings({ env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: { toString: 1 } } }),
  "a redirect of 100,000 levels": settings({ autoMemoryDirectory: `~${"/a".repeat(100_000)}` }),
  "an import of 100,000 levels": { "CLAUDE.md": `@${"a/".repeat(100_000)}b.md` },
};

test.for(Object.keys(UNREADABLE))("%s hides no memory", (name) => {
  const home = createHome();
  const { dir } = home.project("clone", { "a.md": note("a") });
  for (const [path, text] of Object.entries({ "CLAUDE.md": "Hello", ...UNREADABLE[name] }))
    home.write(join(dir, path), text);
  expect(home.json("list").folders).toMatchObject([{ notes: [{ name: "a" }] }]);
});
