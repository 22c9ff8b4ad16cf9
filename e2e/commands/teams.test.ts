import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { FAKE_SECRETS, facts } from "../support/findings";
import { BIN, note } from "../support/home";
import { commit } from "../support/repository";
import { createHome } from "../support/vitest";

const MEMORY = ".claude/agent-memory/dev";
const INDEX = `${MEMORY}/MEMORY.md`;
const CONFIG = ".claude/memory-dashboard.json";
const AGENT = "---\nname: dev\ndescription: Builds\nmemory: project\n---\nBuild.\n";
const [KEY, OTHER_KEY] = Object.values(FAKE_SECRETS);
const entry = (name) => `- [${name}](${name}.md) — About ${name}\n`;
const off = (rules, paths) => JSON.stringify({ version: 1, off: [{ rules, paths }] });

/** A repository with these files on `main` and a branch checked out, on a machine with no config directory. */
function checkout(files) {
  const home = createHome();
  const dir = home.path("shop");
  fs.mkdirSync(dir);
  commit(home, dir, 9, "Start", { ".claude/agents/dev.md": AGENT, ...files });
  home.git(dir, "branch", "-M", "main");
  home.git(dir, "checkout", "-b", "work");
  const checkIn = (cwd, ...args) =>
    spawnSync(process.execPath, [BIN, "check", ...args], { env: home.env, cwd, encoding: "utf8" });
  const check = (...args) => checkIn(dir, ...args);
  const foundIn = (cwd, ...args) =>
    JSON.parse(checkIn(cwd, "--json", ...args).stdout).findings.map(({ rule, file, line }) =>
      [rule, relative(cwd, file).replaceAll("\\", "/").replace(`${MEMORY}/`, ""), line].join(" ").trim(),
    );
  const found = (...args) => foundIn(dir, ...args);
  return {
    home,
    dir,
    check,
    checkIn,
    found,
    foundIn,
    change: (more, days = 2) => commit(home, dir, days, "Change", more),
  };
}

test("with no config directory it checks the repository it stands in, unless one was named", () => {
  const { home, dir, check, checkIn } = checkout({ [INDEX]: facts(203), "src/a.ts": "" });
  fs.symlinkSync(dir, home.path("link"), "junction");
  const before = home.snapshot();
  const { status, stdout } = checkIn(home.path("link/src"), "--format", "github");
  expect(stdout).toContain(`::error file=${INDEX},line=201,title=index-overflow::`);
  expect(status).toBe(1);
  expect(check("--fix").stderr).toContain("Left alone");
  expect(home.snapshot()).toEqual(before);

  fs.mkdirSync(home.path("empty"));
  const named = check("--claude-dir", home.path("empty"));
  expect(named).toMatchObject({ status: 0, stdout: expect.stringMatching(/^No memory was found in ~.empty\./) });
  expect(named.stdout).not.toContain("No findings");
  expect(named.stdout).toContain("check DIR");
  expect(check("--claude-dir", home.path("absent")).status).toBe(2);
});

test("a folder of the team's own is checked against the code once it is named", () => {
  const { check, found, change } = checkout({
    "memory/MEMORY.md": "- Totals are in `src/cart.ts`\n",
    "src/cart.ts": "1",
  });
  change({ "src/cart.ts": null });
  expect(check().stdout).toMatch(/^No memory was found.*--folder/);
  expect(found("--folder", "memory", "--since", "main")).toEqual(["gone-path memory/MEMORY.md 1"]);
  expect(check("--folder", "memory").status).toBe(0);
  expect(check("--folder", "memory", "--fail-on", "warning").status).toBe(1);
  expect(check("--fail-on", "often").status).toBe(2);
});

test("--since is quiet about old faults that shift, are renamed or change sides, and finds each new one", () => {
  const leak = note("leak", { body: `The key is ${KEY}` });
  const twin = note("twin", { body: "Deploy the shop by running the release script on the build host, then tag it." });
  const { home, dir, check, found, change } = checkout({
    [INDEX]: entry("story-1") + entry("leak") + entry("b") + entry("c") + entry("kept"),
    [`${MEMORY}/leak.md`]: leak,
    [`${MEMORY}/b.md`]: twin,
    [`${MEMORY}/c.md`]: twin,
    [`${MEMORY}/kept.md`]: note("kept"),
    [`${MEMORY}/stray.md`]: note("stray"),
    "CLAUDE.md": "See @docs/lost.md and @docs/style.md\n",
    "docs/style.md": "Be plain.\n",
    ".claude/settings.json": '{ "autoMemoryDirectory": "here" }',
  });
  const index = `# Memory\r\n\r\n${entry("story-1")}${entry("keys")}${entry("z")}${entry("c")}${entry("kept")}`;
  change({
    [INDEX]: index,
    [`${MEMORY}/leak.md`]: null,
    [`${MEMORY}/keys.md`]: leak.replace("The key", "\nThe key"),
    [`${MEMORY}/b.md`]: null,
    [`${MEMORY}/z.md`]: twin,
    ".claude/settings.json": '{ "model": "opus", "autoMemoryDirectory": "here" }',
  });
  const old = ["secret", "dead-link", "unindexed-note", "ignored-directory", "missing-import", "duplicate-note"];
  expect(found().map((finding) => finding.split(" ")[0])).toEqual(expect.arrayContaining(old));
  expect(check("--since", "main", "--fail-on", "warning")).toMatchObject({
    status: 0,
    stdout: "No findings since main.\n",
  });

  change({ [INDEX]: index.replaceAll("story-1", "story-2"), [`${MEMORY}/kept.md`]: null, "docs/style.md": null }, 1);
  home.write(join(dir, MEMORY, "keys.md"), leak.replace("The key", `First ${OTHER_KEY}\nThe key`));
  home.write(join(dir, MEMORY, "new.md"), note("new"));
  expect(found("--since", "main")).toEqual([
    "secret keys.md 8",
    "dead-link MEMORY.md 3",
    "dead-link MEMORY.md 7",
    "unindexed-note new.md",
    "missing-import CLAUDE.md 1",
  ]);
  check(dir, "--since", "main", "--fix");
  expect(home.read(join(dir, INDEX))).toContain("new.md");
  expect(home.read(join(dir, INDEX))).not.toContain("stray.md");
});

test("--since finds the note that the branch's code left stale, on the branch, its merge and a shallow clone of that", () => {
  const body = "Tax is in `src/tax.ts`.\n\nTotals are in `src/cart.ts`.\n\nMail is in `src/mail.ts`.";
  const { home, dir, check, checkIn, found, foundIn, change } = checkout({
    [INDEX]: entry("code"),
    [`${MEMORY}/code.md`]: note("code", { body }),
    "src/tax.ts": "tax",
    "src/cart.ts": "cart",
    "src/mail.ts": "mail",
  });
  change({ "src/tax.ts": null }, 5);
  home.git(dir, "branch", "-f", "main");
  const removal = change({ "src/cart.ts": null }, 4);
  home.git(dir, "checkout", "main");
  change({ "src/mail.ts": null, [INDEX]: entry("code") + entry("absent") }, 3);
  home.git(dir, "checkout", "work");
  const stale = ["gone-path code.md 10"];
  expect(found("--since", "main")).toEqual(stale);
  const [{ evidence }] = JSON.parse(check("--since", "main", "--json").stdout).findings;
  expect(evidence).toEqual([{ cited: "src/cart.ts", commit: removal }]);

  home.git(dir, "checkout", "-b", "merge", "main");
  home.git(dir, "merge", "--no-ff", "-m", "Merge", "work");
  home.git(dir, "checkout", "--detach");
  expect(found("--since", "main")).toEqual(stale);

  const clone = home.path("clone");
  home.git(home.dir, "clone", "--depth=1", "--branch=merge", pathToFileURL(dir).href, clone);
  const refusal = (ref) => {
    const { status, stdout, stderr } = checkIn(clone, `--since=${ref}`);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    return stderr;
  };
  expect(refusal("origin/main")).toContain("fetch-depth: 0");
  home.git(clone, "fetch", "--depth=1", "origin", "main:refs/remotes/origin/main");
  expect(foundIn(clone, "--since", "origin/main")).toEqual(stale);
  expect(refusal("main")).toContain("Did you mean origin/main?");
  expect(refusal("--output=made")).toContain("is not a commit");
  home.git(dir, "branch", "early", "work~1");
  home.git(clone, "fetch", "--depth=1", "origin", "early:early");
  expect(refusal("early")).toContain("share no commit");
});

test("--since follows a renamed agent, and does not blame the branch for memory that git does not keep", () => {
  const { home, dir, found, change } = checkout({ [INDEX]: entry("absent"), ".gitignore": "agent-memory-local\n" });
  home.write(join(dir, ".claude/agent-memory-local/dev/MEMORY.md"), entry("absent"));
  home.write(join(home.slugDir(dir), "memory/MEMORY.md"), entry("absent"));
  change({ [INDEX]: null, ".claude/agent-memory/builder/MEMORY.md": entry("absent") });
  expect(found(dir)).toHaveLength(3);
  expect(found("--since", "main")).toEqual([]);
});

test("--since follows a rename that is only staged", () => {
  const { home, dir, found } = checkout({ [INDEX]: entry("absent") });
  home.git(dir, "mv", MEMORY, ".claude/agent-memory/builder");
  expect(found("--since", "main")).toEqual([]);
});

test("in a worktree it checks that worktree's files, and not the main checkout's", () => {
  const { home, dir, foundIn } = checkout({ [INDEX]: entry("absent"), "CLAUDE.md": "Be plain.\n" });
  const tree = home.path("tree");
  home.git(dir, "worktree", "add", "--detach", tree);
  home.write(join(tree, "CLAUDE.md"), "See @docs/lost.md\n");
  expect(foundIn(tree)).toEqual(["dead-link MEMORY.md 1", "missing-import CLAUDE.md 1"]);
  expect(foundIn(tree, "--since", "main")).toEqual(["missing-import CLAUDE.md 1"]);
});

test("--since blames a branch for an index that it made overflow, and not for one that it shortened", () => {
  const { found, change } = checkout({ [INDEX]: facts(203) });
  change({ [INDEX]: facts(190) });
  expect(found("--since", "main")).toEqual([]);
  change({ [INDEX]: facts(201) });
  expect(found("--since", "HEAD^")).toEqual(["index-overflow MEMORY.md 201"]);
});

test.skipIf(process.platform === "win32")("--format github keeps a file's name and words inside one command", () => {
  const { check } = checkout({ [INDEX]: "- A fact\n", [`${MEMORY}/a,b:100%\n::error::x.md`]: note("a") });
  const [command, ...rest] = check("--format", "github").stdout.trimEnd().split("\n");
  expect(command).toContain(`::warning file=${MEMORY}/a%2Cb%3A100%25%0A%3A%3Aerror%3A%3Ax.md,title=unindexed-note::`);
  expect(rest).toEqual(["1 warning."]);
  expect(check("--format", "github", "--json").status).toBe(2);
});

test("a repository turns rules off for its own tracked files, never secret, and what is hidden is counted", async () => {
  const { home, dir, check, found } = checkout({
    [INDEX]: `- The key is ${KEY}\n`,
    [`${MEMORY}/draft-a.md`]: note("a"),
    [`${MEMORY}/b.md`]: note("b"),
    [CONFIG]: off(["unindexed-note", "secret", "typo"], ["**/draft-*", INDEX, "../**"]),
  });
  home.write(join(dir, MEMORY, "draft-untracked.md"), note("untracked"));
  home.write(join(home.slugDir(dir), "memory/MEMORY.md"), "- A fact\n");
  home.write(join(home.slugDir(dir), "memory/draft-own.md"), note("own"));
  expect(found().map((finding) => finding.replace(/\.\..*\//, ""))).toEqual(
    expect.arrayContaining([
      "secret MEMORY.md 1",
      "unindexed-note b.md",
      "unindexed-note draft-untracked.md",
      "unindexed-note draft-own.md",
    ]),
  );
  const { stdout, stderr } = check();
  expect(stdout).toContain("(1 hidden by .claude/memory-dashboard.json).");
  expect(stderr).toMatch(/secret cannot be turned off[\s\S]*no rule "typo"/);
  const { findings, hidden } = JSON.parse(check("--json").stdout);
  expect(hidden).toBe(1);
  expect((await (await home.serve()).request("GET", "/api/findings")).body).toEqual({ findings });
  check(dir, "--fix");
  expect(home.read(join(dir, INDEX))).toContain("b.md");
  expect(home.read(join(dir, INDEX))).not.toContain("draft-a.md");
});

test("a faulty or newer config hides nothing and names its cause, and one saved as UTF-16 works", () => {
  const { home, dir, check } = checkout({ [INDEX]: entry("absent") });
  const good = off(["dead-link"], [".claude"]);
  const causes = {
    "{ off": "not valid JSON",
    [good.replace('"version":1', '"version":2')]: "needs a newer",
    [good.replace("paths", "path")]: "off.0.paths is wrong",
    "[]": '"version": 1',
  };
  for (const [text, cause] of Object.entries(causes)) {
    home.write(join(dir, CONFIG), text);
    const { status, stdout, stderr } = check();
    expect(status).toBe(2);
    expect(stdout).toContain("dead-link");
    expect(stderr).toContain(join(dir, CONFIG));
    expect(stderr).toContain(cause);
  }
  home.write(join(dir, CONFIG), Buffer.from(`\ufeff${good}\r\n`, "utf16le"));
  expect(check("--fail-on", "warning")).toMatchObject({ status: 0, stdout: expect.stringContaining("1 hidden") });
});
