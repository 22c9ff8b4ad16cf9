import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";

const MARCH = "2024-03-05T10:00:00.000Z";
const MAY = "2024-05-06T10:00:00.000Z";
const STAMP = "2023-01-02T00:00:00.000Z";

function commit(home, dir, date) {
  home.git(dir, "add", "-A");
  home.git(dir, "commit", "-m", "Remember", `--date=${date}`);
}

/** A clone of a repository whose `memory` folder was written in March and added to in May. */
function cloned(home, ...flags) {
  const origin = home.path("origin");
  home.write("origin/memory/MEMORY.md", "- Port is 80\n");
  home.write("origin/memory/old é.md", note("old"));
  home.write("origin/memory/edited.md", note("edited"));
  home.write("origin/memory/bom.md", `\ufeff${note("bom")}`);
  home.write("origin/memory/stamped.md", note("stamped", { modified: STAMP }));
  home.git(origin, "init", "-b", "main");
  commit(home, origin, MARCH);
  home.write("origin/memory/newer.md", note("newer"));
  commit(home, origin, MAY);
  home.git(home.dir, "clone", ...flags, pathToFileURL(origin).href, "clone");
  return { dir: home.path("clone"), memory: home.path("clone/memory") };
}

const datesIn = ({ folders }) =>
  Object.fromEntries(
    folders[0].notes.map(({ path, written, writtenFrom, modified }) => [
      path,
      writtenFrom === "mtime" && written === modified ? "mtime" : `${writtenFrom} ${written}`,
    ]),
  );

test.each(["false", "true"])("a clone's notes are as old as their last commit, with autocrlf %s", (autocrlf) => {
  const home = createHome();
  const { memory } = cloned(home, "-c", `core.autocrlf=${autocrlf}`);
  fs.appendFileSync(`${memory}/edited.md`, "More.\n");
  home.write("clone/memory/untracked.md", note("untracked"));
  const before = home.snapshot();

  const listed = home.json("list", "--folder", memory);
  expect(datesIn(listed)).toEqual({
    "bom.md": `git ${MARCH}`,
    "edited.md": "mtime",
    "newer.md": `git ${MAY}`,
    "old é.md": `git ${MARCH}`,
    "stamped.md": `frontmatter ${STAMP}`,
    "untracked.md": "mtime",
  });
  expect(listed.folders[0].notes[0]).toMatchObject({
    modified: new Date(Math.floor(fs.statSync(`${memory}/bom.md`).mtimeMs)).toISOString(),
    modifiedFrom: "mtime",
  });
  expect(home.run("list", "--folder", memory).stdout).toMatch(/newer\.md +project +2024-05-06/);
  expect(home.snapshot()).toEqual(before);
});

test("a shallow clone dates only what its history reaches, and without git nothing is said", () => {
  const home = createHome();
  const { dir, memory } = cloned(home, "--depth=1");
  home.write("clone/memory/own.md", note("own"));
  commit(home, dir, MAY);
  expect(datesIn(home.json("list", "--folder", memory))).toMatchObject({
    "old é.md": "mtime",
    "newer.md": "mtime",
    "own.md": `git ${MAY}`,
  });

  home.project("shop");
  home.env.PATH = "";
  const { stdout, stderr, status } = home.run("list", "--json", "--folder", memory);
  expect([datesIn(JSON.parse(stdout))["own.md"], stderr, status]).toEqual(["mtime", "", 0]);
});

test("a merge dates the text that it settled, and not the one that it dropped", () => {
  const home = createHome();
  const { dir, memory } = cloned(home);
  const write = (side, date) => {
    for (const name of ["edited", "newer"]) home.write(`clone/memory/${name}.md`, note(name, { body: side }));
    commit(home, dir, date);
  };
  home.git(dir, "branch", "side");
  write("ours", MARCH);
  home.git(dir, "switch", "side");
  write("theirs", MAY);
  home.git(dir, "merge", "--no-commit", "-s", "ours", "main");
  home.git(dir, "checkout", "main", "--", "memory/edited.md");
  home.write("clone/memory/newer.md", note("newer", { body: "both" }));
  commit(home, dir, "2024-07-01T00:00:00Z");
  expect(datesIn(home.json("list", "--folder", memory))).toMatchObject({
    "edited.md": `git ${MARCH}`,
    "newer.md": "git 2024-07-01T00:00:00.000Z",
  });
});

test("the route waits for the dates, and the pages follow an edit and then its commit", async () => {
  const home = createHome();
  const { dir, memory } = cloned(home);
  const server = await home.serve("--folder", memory);
  expect(datesIn({ folders: await server.folders() })["old é.md"]).toBe(`git ${MARCH}`);

  const shown = async (title) => {
    const views = JSON.stringify(await server.call("sync", { cursor: null, rescan: false }));
    const [, ms, from] = new RegExp(`"title":"${title}"[^}]*"dateMs":(\\d+),"dateFrom":"(\\w+)"`).exec(views);
    return from === "git" ? new Date(Number(ms)).toISOString() : from;
  };
  expect([await shown("edited"), await shown("Port is 80")]).toEqual([MARCH, MARCH]);
  fs.appendFileSync(`${memory}/edited.md`, "More.\n");
  await expect.poll(() => shown("edited"), { timeout: 20_000 }).toBe("mtime");
  commit(home, dir, MAY);
  await expect.poll(() => shown("edited"), { timeout: 20_000 }).toBe(MAY);
});
