import { expect, test } from "vitest";
import { Transcript } from "@/lib/cli/demo/transcript";
import { daysAgo, note } from "../support/home";
import { createHome } from "../support/vitest";

function setUp() {
  const home = createHome();
  const app = home.project("app", { "used.md": note("used"), "idle.md": note("idle") });
  const talk = new Transcript({ cwd: app.dir, at: daysAgo(2) }).says("Hello.");
  // Enough to be read in the worker, and in more than one step.
  for (let i = 0; i < 40; i++) talk.read(`${app.dir}/build.log`, "x".repeat(500_000));
  talk.read(app.file("used.md")).save(home.slugDir(app.dir));
  return { home, lastOpened: new Date(talk.now).toISOString() };
}

test("list --usage gives each note's count, and leaves the user's files as they were", () => {
  const { home, lastOpened } = setUp();
  const before = home.snapshot();
  const { folders, transcripts } = home.json("list", "--usage");
  expect(folders[0].notes).toMatchObject([
    { path: "idle.md", opened: 0, lastOpened: null },
    { path: "used.md", opened: 1, lastOpened },
  ]);
  expect([folders[0].conversations.count, transcripts.files]).toEqual([1, 1]);
  expect(home.run("list", "--usage").stdout).toMatch(/idle\.md.*not opened.*\n.*used\.md.*opened in 1/);
  expect(home.snapshot()).toEqual(before);
});

test("with --no-transcripts there is no count, and the command says why", () => {
  const { stdout, stderr } = setUp().home.run("list", "--usage", "--no-transcripts", "--json");
  expect(JSON.parse(stdout).folders[0].notes[1]).not.toHaveProperty("opened");
  expect(stderr).toContain("--no-transcripts leaves it out");
});

test("transcripts large enough for a thread, and more than are read ahead, each count once", () => {
  const home = createHome();
  const app = home.project("app", { "a.md": "Version 19" });
  for (let n = 0; n < 20; n++) {
    const talk = new Transcript({ cwd: app.dir, at: daysAgo(30 - n) }).says("x".repeat(200_000));
    if (n % 2) talk.write(app.file("a.md"), `Version ${n}`, n > 1 ? `Version ${n - 2}` : null);
    else talk.read(app.file("a.md"));
    talk.save(home.slugDir(app.dir));
  }
  const { folders, transcripts } = home.json("list", "--usage");
  expect([folders[0].notes[0].opened, transcripts.files, transcripts.unreadable]).toEqual([10, 20, []]);
  expect(home.json("history").changes.map(({ by }) => by)).toEqual(Array(10).fill("claude"));
});
