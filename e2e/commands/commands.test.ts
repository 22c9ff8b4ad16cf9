import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { BIN, note } from "../support/home";
import { createHome } from "../support/vitest";

test("list, context and search print the documented JSON", () => {
  const home = createHome();
  const modified = "2025-03-04T05:06:07.089Z";
  const files = { "MEMORY.md": "- [A](a.md) — hook\n", "a.md": note("a", { modified, body: "Configuração" }) };
  const { dir, memory, file } = home.project("app", files);
  const instructions = [home.write("code/app/CLAUDE.md", "Be brief.")];
  expect(home.json("list").folders).toMatchObject([
    {
      ...{ path: memory, kind: "project", project: { path: dir, status: "present" }, alsoUsedBy: [] },
      index: { exists: true, lines: 1, loadedLines: 1 },
      notes: [
        { path: "a.md", name: "a", description: "About a", type: "project", modified, modifiedFrom: "frontmatter" },
      ],
    },
  ]);
  expect(home.json("context", dir)).toMatchObject({ folder: memory, index: "- [A](a.md) — hook", instructions });
  expect(home.json("search", "configuracao").results).toEqual([
    { file: file("a.md"), line: 9, excerpt: "Configuração" },
  ]);
});

test("an empty home is no failure", () => {
  const home = createHome();
  expect(home.json("list")).toEqual({ folders: [] });
  expect(home.run("list")).toMatchObject({ status: 0, stderr: expect.stringContaining(".claude") });
});

test.each([
  ["lsit", "Did you mean list?"],
  ["list --nope", "unknown option"],
  ["list extra", "too many arguments"],
  ["search", "missing required argument"],
  ["--port 70000", "0 to 65535"],
  ["list --claude-dir absent", "absent is not a directory"],
  ["list --folder absent", "absent is not a directory"],
  ["context absent", "absent"],
])("%s ends with 2 and says why, with no stack trace", (line, message) => {
  const { status, stdout, stderr } = createHome().run(...line.split(" "));
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("--help and --version end with 0", () => {
  const home = createHome();
  expect(home.run("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:") });
  expect(home.run("--version")).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
});

test("control characters never reach the terminal, and JSON keeps them", () => {
  const home = createHome();
  const text = "word \x1b]0;title\x07\x1b[2J\x9b\u202e end";
  const files = { "MEMORY.md": `- [${text}](${text}.md)\n`, "a.md": note("a", { description: text }) };
  const { dir } = home.project("app", files);
  for (const args of [
    ["list"],
    ["list", "--json"],
    ["search", "word"],
    ["context", dir],
    ["check"],
    [text],
    [`--${text}`],
  ]) {
    const { stdout, stderr } = home.run(...args);
    expect(stdout + stderr, args[0]).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
  expect(home.json("list").folders[0].notes[0].description).toBe(text);
});

test("an old Node gets one line", () => {
  const home = createHome();
  const old = home.write("old.cjs", 'Object.defineProperty(process.versions, "node", { value: "18.20.4" });');
  expect(spawnSync(process.execPath, ["-r", old, BIN, "list"], { env: home.env, encoding: "utf8" })).toMatchObject({
    status: 2,
    stderr: "memory-dashboard needs Node 20.19 or newer; this is Node 18.20.4.\n",
  });
});

test("a closed pipe leaves the exit status as it was", async () => {
  const home = createHome();
  home.project("app", { "MEMORY.md": Array.from({ length: 210 }, (_, i) => `- fact ${i}\n`).join("") });
  const statusOf = async (...args: string[]) => {
    const child = spawn(process.execPath, [BIN, ...args], { env: home.env });
    child.stdout.destroy();
    child.stderr.destroy();
    return (await once(child, "exit"))[0];
  };
  expect([await statusOf("check"), await statusOf("check", "--fix"), await statusOf("check")]).toEqual([1, 0, 0]);
});

test("history says when a change reached several folders", () => {
  const home = createHome();
  for (const name of ["app", "site"]) home.project(name, { "MEMORY.md": "- A fact\n", "a.md": note("a") });
  home.run("check", "--fix");
  expect(home.run("history").stdout).toMatch(/memory and 1 more\n$/);
});
