import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";

async function editor(home, memory, name) {
  const server = await home.serve();
  const path = `/api/folders/${await server.folderId(memory)}/files/${name}`;
  const read = async () => (await server.request("GET", path)).body;
  return { read, save: (text, version) => server.request("PUT", path, { text, version }) };
}

test("of 50 saves of one version, one wins and 49 get 409", async () => {
  const home = createHome();
  const { memory, file } = home.project("shop", { "a.md": "Start\n" });
  const { read, save } = await editor(home, memory, "a.md");
  const { version } = await read();
  const answers = await Promise.all(Array.from({ length: 50 }, (_, i) => save(`Save ${i}\n`, version)));
  const statuses = answers.map(({ status }) => status);
  expect(statuses.toSorted()).toEqual([200, ...Array(49).fill(409)]);
  expect(home.read(file("a.md"))).toBe(`Save ${statuses.indexOf(200)}\n`);
});

test("two servers on one home lose nothing, and neither takes the other for an outsider", {
  timeout: 60_000,
}, async () => {
  const home = createHome();
  const { memory, file } = home.project("shop", { "a.md": "Start\n" });
  const editors = await Promise.all([editor(home, memory, "a.md"), editor(home, memory, "a.md")]);
  const append = async ({ read, save }, who) => {
    for (let done = 0; done < 10; ) {
      const { text, version } = await read();
      const { status } = await save(`${text}${who}-${done}\n`, version);
      if (status === 200) done++;
      else expect(status).toBe(409);
    }
  };
  await Promise.all(editors.map(append));
  expect(new Set(home.read(file("a.md")).trim().split("\n")).size).toBe(21);
  expect(home.json("history").changes.map(({ by }) => by)).toEqual(Array(20).fill("dashboard"));
});

test.skipIf(process.platform === "win32")("a save keeps links and modes, and state is private", async () => {
  const home = createHome();
  const { memory, file } = home.project("shop", { "MEMORY.md": "" });
  const target = home.write("dotfiles/a.md", note("a"));
  fs.chmodSync(target, 0o640);
  fs.symlinkSync(target, file("a.md"));
  const { read, save } = await editor(home, memory, "a.md");
  const saved = await save("New\n", (await read()).version);
  expect([home.read(target), fs.readlinkSync(file("a.md"))]).toEqual(["New\n", target]);
  expect(fs.statSync(target).mode & 0o777).toBe(0o640);

  fs.chmodSync(target, 0o444);
  const refused = await save("Newer\n", saved.body.version);
  expect([refused.status, refused.body.error.message]).toEqual([403, expect.stringContaining("is read-only")]);
  expect(home.read(target)).toBe("New\n");

  const modeOf = (name) => fs.statSync(join(home.state, name), { throwIfNoEntry: false })?.mode ?? 0;
  expect(["", ...fs.readdirSync(home.state, { recursive: true })].filter((name) => modeOf(name) & 0o077)).toEqual([]);
});

test("the watcher records an outside write, and undo over it is a conflict", async () => {
  const home = createHome();
  const { memory, file } = home.project("shop", { "a.md": "Start\n" });
  expect(home.run("snapshot")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  const { read, save } = await editor(home, memory, "a.md");
  await save("Mine\n", (await read()).version);
  home.write(file("a.md"), "Theirs\n");
  await expect.poll(() => fs.readdirSync(home.path(".state/history/changes")).length, { timeout: 15_000 }).toBe(2);
  expect(home.run("undo")).toMatchObject({ status: 2, stderr: expect.stringContaining("at or under “Theirs”") });
  const [theirs] = home.json("history").changes;
  expect(theirs).toMatchObject({ by: "outside", files: [file("a.md")] });
  expect([home.run("undo", theirs.id).status, home.read(file("a.md"))]).toEqual([0, "Mine\n"]);
});
