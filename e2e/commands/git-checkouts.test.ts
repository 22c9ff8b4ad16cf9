import fs from "node:fs";
import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";

const AGENT = "---\nname: helper\ndescription: Helps\nmemory: project\n---\nHelp.\n";
const NAMES = ["a", "b", "c", "d"];

/** A project with tracked agent memory. The branch `bare` has none; on `main` it has four notes and an index. */
function tracked() {
  const home = createHome();
  const { dir } = home.project("shop", { "MEMORY.md": "- Own fact\n" });
  home.write(`${home.slugDir(dir)}/c.jsonl`, `${JSON.stringify({ type: "user", cwd: dir })}\n`);
  const git = (...args) => String(home.git(dir, ...args)).trim();
  const commit = () => {
    git("add", "-A");
    git("commit", "-m", "Work");
    return git("rev-parse", "HEAD").slice(0, 7);
  };
  const file = (name) => `${dir}/.claude/agent-memory/helper/${name}.md`;
  git("init", "-b", "main");
  home.write(`${dir}/.claude/agents/helper.md`, AGENT);
  home.write(`${dir}/CLAUDE.md`, "Use npm.\n");
  const first = commit();
  git("branch", "bare");
  home.write(`${dir}/CLAUDE.md`, "Use pnpm.\n");
  for (const name of NAMES) home.write(file(name), note(name));
  home.write(file("MEMORY"), NAMES.map((name) => `- [${name}](${name}.md) — about ${name}\n`).join(""));
  commit();

  let known = home.json("history").changes.length;
  /** The summaries of what a look finds now. */
  const look = () => {
    const { changes } = home.json("history");
    const found = changes.slice(0, changes.length - known);
    known = changes.length;
    return found.map(({ summary }) => summary).sort();
  };
  const removeNotes = () => NAMES.map((name) => fs.rmSync(file(name)));
  return { home, dir, git, commit, file, first, look, removeNotes };
}

test("with the dashboard open, a switch is one quiet line each way, and a real deletion still alarms", async () => {
  const { home, git, removeNotes } = tracked();
  const server = await home.serve();
  const status = () => server.call("activityStatus");
  const lines = async () => (await server.call("activity")).rows.map(({ summary }) => summary);
  const patiently = { timeout: 20_000 };
  await expect.poll(status, patiently).toMatchObject({ isKnown: true });

  git("switch", "bare");
  await expect.poll(lines, patiently).toEqual(["Git: switch to bare (6 files)"]);
  expect(await status()).toMatchObject({ count: 0, lost: { count: 0 } });
  expect((await server.call("trash")).total).toBe(0);
  git("switch", "main");
  await expect.poll(lines, patiently).toEqual(["Git: switch to main (6 files)", "Git: switch to bare (6 files)"]);
  expect(await status()).toMatchObject({ count: 0 });

  // The branch `bare` lacks them too, but this time git did not do it.
  removeNotes();
  await expect.poll(status, patiently).toMatchObject({ lost: { count: 4 } });
});

test("a reset, a pull and a detached switch name their commit, and leave other changes their own lines", () => {
  const { home, dir, git, file, first, look } = tracked();
  const tip = git("rev-parse", "HEAD");
  git("clone", dir, home.path("origin"));
  git("reset", "--hard", "bare");
  expect(look()).toEqual([`Git: reset to ${first} (6 files)`]);

  git("-c", "core.autocrlf=true", "pull", home.path("origin"), "main");
  expect(look()).toEqual([`Git: pull to ${tip.slice(0, 7)} (6 files)`]);

  git("-c", "core.autocrlf=true", "checkout", git("rev-parse", "bare"));
  home.write(file("a"), note("a", { body: "Written after the switch." }));
  expect(look()).toEqual(["Edit a.md", `Git: switch to ${first} (5 files)`]);
});

test("what was committed, thrown away or deleted by hand is not put down to git", () => {
  const { home, git, commit, file, look, removeNotes } = tracked();
  home.write(file("own"), note("own"));
  commit();
  git("rebase", "--force-rebase", "bare");
  expect(look()).toEqual(["Create own.md"]);

  home.write(file("own"), note("own", { body: "Never committed." }));
  expect(look()).toEqual(["Edit own.md"]);
  git("reset", "--hard", "HEAD~1");
  expect(look()).toEqual(["Delete own.md"]);

  removeNotes();
  commit();
  expect(look()).toEqual(["Delete 4 files"]);
  git("reset", "--hard", "HEAD~1");
  expect(look()).toEqual([expect.stringMatching(/^Git: reset to \w{7} \(4 files\)$/)]);

  // This reset leaves the notes on disk.
  git("reset", "bare");
  git("status");
  removeNotes();
  expect(look()).toEqual(["Delete 4 files"]);
});

test("without git a switch is recorded like any other change", () => {
  const { home, git, look } = tracked();
  git("switch", "bare");
  home.env.PATH = "";
  expect(look()).toEqual(["Delete 5 files", "Edit CLAUDE.md"]);
});
