import fs from "node:fs";
import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";
import { append } from "./support";

const NOTE = note("café", { type: "feedback", body: "Crème first.\n\n**Why:** it sets.", modified: "2024-03-05" });
const indexFor = (target) => `# Memory\n\n- [Café](${target}) - the rule\n`;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

/** `save` gives the bytes of the note and the index; `path` is the note's name and `target` how the index spells it. */
const WAYS = {
  clean: {},
  crlf: { save: (text) => text.replaceAll("\n", "\r\n") },
  cr: { save: (text) => text.replaceAll("\n", "\r") },
  bom: { save: (text) => `\ufeff${text}` },
  utf16le: { save: (text) => utf16(text.replaceAll("\n", "\r\n")) },
  utf16be: { save: (text) => utf16(text).swap16() },
  latin1: { save: (text) => Buffer.from(text, "latin1") },
  "blank-top": { save: (text) => `\n\n${text}` },
  capitals: { save: (text) => text.replace("type: feedback", "Type: Feedback") },
  slashes: { save: (text) => text.replace("2024-03-05", "2024/03/05") },
  "month-name": { save: (text) => text.replace("2024-03-05", "March 5, 2024") },
  nfd: { path: "café.md".normalize("NFD"), target: "café.md" },
  spaces: { path: "my rule.md", target: "my rule.md" },
  percent: { path: "100% sure.md", target: "100%25%20sure.md" },
  hash: { path: "c#.md", target: "c%23.md" },
};

function oddHome() {
  const home = createHome();
  const projects = Object.entries(WAYS).map(([way, { save = String, path = "rule.md", target = path }]) => ({
    ...home.project(way, { [path]: save(NOTE), "MEMORY.md": save(indexFor(target)) }),
    ...{ way, path },
  }));
  return { home, projects };
}

test("each reads as the clean one does, in list, search, context and check", () => {
  const { home, projects } = oddHome();
  const { folders } = home.json("list");
  const { results } = home.json("search", "creme");
  const { findings } = home.json("check");
  for (const { way, path, memory, dir, file } of projects) {
    const fields = { name: "café", description: "About café", type: "feedback", modified: "2024-03-05T00:00:00.000Z" };
    expect.soft(folders.find((folder) => folder.path === memory).notes, way).toMatchObject([{ path, ...fields }]);
    expect.soft(results.find((hit) => hit.file === file(path))?.excerpt, way).toContain("Crème first.");
    const rules = findings.filter((finding) => finding.file.startsWith(memory)).map(({ rule }) => rule);
    // Claude itself cannot read the index in these, and a finding says so.
    if (/utf16|latin1/.test(way)) expect.soft(rules, way).toContain("encoding");
    else expect.soft(home.json("context", dir).index, way).toContain("- [Café](");
    expect.soft(rules.join(), way).not.toMatch(/dead-link|unindexed-note|unknown-type|unclear-date/);
  }
});

test("each comes back byte for byte from a save, a fix, a move and a backup", async () => {
  const { home, projects } = oddHome();
  const before = home.snapshot(home.config);
  const server = await home.serve();
  for (const { way, path, memory } of projects) {
    const { status, body } = await append(server, await server.folderId(memory), path, "More.");
    if (way === "latin1") expect(body.error.message).toMatch(/UTF-8/);
    else {
      expect(status, way).toBe(200);
      const [{ id }] = (await server.call("activity")).rows;
      await server.perform("undo", { changeId: id });
    }
  }
  await server.stop();
  const { dir } = home.project("new");
  const old = projects.find(({ way }) => way === "utf16le");
  for (const command of [
    ["check", "--fix"],
    ["move", old.memory, dir],
  ]) {
    home.run(...command);
    expect(home.run("undo").status, command[0]).toBe(0);
    expect(home.snapshot(home.config), command[0]).toEqual(before);
  }
  home.run("backup", "all.zip");
  for (const { memory } of projects) fs.rmSync(memory, { recursive: true });
  home.run("restore", "all.zip");
  expect(home.snapshot(home.config)).toEqual(before);
});

test.runIf(process.platform === "linux")("a name that is not UTF-8 is reported by list and backup", () => {
  const home = createHome();
  const { memory } = home.project("shop", { "a.md": note("a"), "real \ufffd.md": note("b") });
  const inLatin1 = (name) => Buffer.concat([Buffer.from(`${memory}/`), Buffer.from(name, "latin1")]);
  fs.writeFileSync(inLatin1("café.md"), note("café"));
  fs.mkdirSync(inLatin1("été"));
  const said = ["caf\ufffd.md", "\ufffdt\ufffd"].map((name) =>
    expect.stringContaining(`${name} is left out: its name is not valid UTF-8`),
  );
  const [folder] = home.json("list").folders;
  expect(folder.notes).toHaveLength(2);
  expect(folder.problems).toEqual(said);
  expect(home.json("backup", home.path("all.zip"))).toMatchObject({ files: 2, warnings: said });
});
