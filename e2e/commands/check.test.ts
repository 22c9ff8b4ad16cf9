import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { FAKE_SECRETS, facts } from "../support/findings";
import { daysAgo, note } from "../support/home";
import { createHome } from "../support/vitest";

const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);
const UNINDEXED = { "MEMORY.md": "- A fact\n", "a.md": note("a") };

test("exits 1 for an error, 0 for a warning and 2 for bad usage, and looks at one project when given one", async () => {
  const home = createHome();
  const full = home.project("full", { "MEMORY.md": facts(203) });
  const mild = home.project("mild", UNINDEXED);
  const before = home.snapshot();
  expect(home.run("check").status).toBe(1);
  expect(home.run("check", mild.dir).status).toBe(0);
  expect(home.run("check", home.path("nowhere")).status).toBe(2);
  expect(home.json("check", full.dir).findings).toMatchObject([
    { rule: "index-overflow", severity: "error", file: full.file("MEMORY.md"), line: 201, fixable: true },
  ]);
  expect(home.run("check", full.memory).stdout).toMatch(/3 entries never load.*Shelf 200/);
  expect((await (await home.serve()).request("GET", "/api/findings")).body).toEqual(home.json("check"));
  home.run("check", "--fix", "--dry-run");
  expect(home.snapshot()).toEqual(before);
});

test("--fix follows one repair with those it reveals, keeps dates, is one undo, and then has nothing to do", () => {
  const home = createHome();
  const { file } = home.project("shop", {
    "memory.md": Buffer.from("\ufeff- [Steps](deploy_steps.md) — how\r\n- [Gone](gone.md) — stays\r\n", "utf16le"),
    "deploy-steps.md": note("steps"),
  });
  home.write(file("pr.md"), note("pr", { description: "Fix for PR #77" }), daysAgo(90));
  const before = home.snapshot();
  home.run("check", "--fix");
  expect(home.read(file("MEMORY.md"))).toBe(
    "- [Steps](deploy-steps.md) — how\r\n- [pr](pr.md) — Fix for PR #77\r\n- [Gone](gone.md) — stays\r\n",
  );
  expect(rulesOf(home.json("check"))).toEqual(["dead-link"]);
  const after = home.snapshot();
  const pr = Object.keys(before).find((path) => path.endsWith("pr.md"));
  expect(after[pr].mtime).toBe(before[pr].mtime);
  expect(home.json("check", "--fix").fixed.files).toEqual([]);
  expect(home.snapshot()).toEqual(after);
  home.run("undo");
  expect(home.snapshot()).toEqual(before);
});

test("--fix adds entries only while there is room to spare, and leaves an index under the limit as it is", () => {
  const home = createHome();
  const { file } = home.project("shop", {
    "MEMORY.md": facts(149),
    "a.md": note("a"),
    "b.md": note("b", { type: "feedback" }),
  });
  expect(rulesOf(home.json("check", "--fix"))).not.toContain("index-overflow");
  expect(home.read(file("MEMORY.md"))).toBe(`${facts(149)}- [b](b.md) — About b\n`);
  expect(home.json("check", "--fix").fixed.files).toEqual([]);
});

test("--fix fits an index that is over the limit, and then adds what was missing", () => {
  const home = createHome();
  home.project("shop", { "MEMORY.md": `## Old\n${facts(120)}\n## New\n${facts(120)}`, "a.md": note("a") });
  expect(home.json("check").findings).toContainEqual(
    expect.objectContaining({ rule: "unindexed-note", fixable: true }),
  );
  expect(home.run("check", "--fix").status).toBe(0);
  expect(rulesOf(home.json("check"))).not.toContain("unindexed-note");
  expect(home.json("check", "--fix").fixed.files).toEqual([]);
});

test("--fix changes a file that git tracks only when its project is named, known to Claude or not", () => {
  const home = createHome();
  const { dir, memory } = home.project("shop");
  const agent = `${dir}/.claude/agent-memory/tester`;
  for (const [path, text] of Object.entries(UNINDEXED)) home.write(`${agent}/${path}`, text);
  home.write(`${memory}/MEMORY.md`, "- A fact\n");
  home.git(dir, "init");
  home.git(dir, "add", ".");
  expect(home.run("check", "--fix").stderr).toContain("git tracks");
  expect(home.read(`${agent}/MEMORY.md`)).toBe("- A fact\n");
  rmSync(home.slugDir(dir), { recursive: true });
  home.run("check", dir, "--fix");
  expect(home.read(`${agent}/MEMORY.md`)).toContain("(a.md)");
});

test("a dismissed finding is skipped, outlives our own repair, and returns when someone else edits its file", async () => {
  const home = createHome();
  const { file } = home.project("shop", { ...UNINDEXED, "MEMORY.md": "- [B](b_c.md) — x\n", "b-c.md": note("b") });
  const server = await home.serve();
  const { groups } = await server.call("findings", { scope: {} });
  await server.call("dismissFinding", { id: groups[0].findings[0].id, dismissed: true });
  await server.stop();
  home.run("check", "--fix");
  expect(home.read(file("MEMORY.md"))).toMatch(/\(b_c\.md\).*\(a\.md\)/s);
  expect(home.json("check", "--fix")).toMatchObject({ findings: [], fixed: { files: [] } });
  home.write(file("MEMORY.md"), `${home.read(file("MEMORY.md"))}- New\n`);
  expect(rulesOf(home.json("check"))).toEqual(["dead-link"]);
});

test("readable output masks secrets, --fix leaves them, and the JSON of list, search and context stays exact", () => {
  const home = createHome();
  const secret = FAKE_SECRETS.anthropic;
  const { dir, file } = home.project("shop", {
    "MEMORY.md": `- [${secret}](a.md) — ${"long ".repeat(60)}\n`,
    "a.md": note("a", { description: `${secret} #needle`, body: `${"pad ".repeat(60)}${secret} needle` }),
  });
  const pieces = new RegExp(secret.slice(13).match(/.{10}/g).join("|"));
  for (const args of [["list"], ["search", "pad", "needle"], ["search", "needle"], ["context", dir]]) {
    expect(home.run(...args).stdout).not.toMatch(pieces);
  }
  for (const args of [["list"], ["search", "needle"], ["context", dir]]) {
    expect(home.run(...args).stdout).toContain("••••");
    expect(home.run(...args, "--json").stdout).toContain(secret);
  }
  for (const args of [[], ["--json"], ["--fix"]]) expect(home.run("check", ...args).stdout).not.toMatch(pieces);
  expect(home.read(file("a.md"))).toContain(secret);
});

test.each([
  ["Latin-1", Buffer.from("# Café\n", "latin1"), false],
  ["damaged UTF-8", Buffer.concat([Buffer.from("# Café "), Buffer.from([255, 10])]), true],
])("--fix writes no part of a repair that an index in %s refuses", (_, top, fixable) => {
  const home = createHome();
  home.project("shop", { "MEMORY.md": Buffer.concat([top, Buffer.from(`## Shelves\n${facts(230)}`)]) });
  const before = home.snapshot();
  expect(home.json("check", "--fix").findings[0]).toMatchObject({ rule: "index-overflow", fixable });
  expect(home.snapshot()).toEqual(before);
});

test("takes the old path of a project that is gone", () => {
  const home = createHome();
  home.write("code/other/x", "");
  home.write(`${home.slugDir(home.path("code/gone_app"))}/memory/MEMORY.md`, "- A fact\n");
  expect(rulesOf(home.json("check", home.path("code/gone_app")))).toEqual(["missing-project"]);
});
