import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";

async function serve(files: Record<string, string | Buffer>) {
  const home = createHome();
  const project = home.project("app", files);
  const server = await home.serve();
  const id = await server.folderId(project.memory);
  const send = (method, path, body = undefined) => server.request(method, `/api/folders/${id}/files/${path}`, body);
  const versionOf = async (path) => (await send("GET", path)).body.version;
  return { home, server, send, versionOf, file: project.file };
}

test("PUT keeps the BOM and line endings, stamps the note, and every route shows it", async () => {
  const { home, server, send, file } = await serve({ "a.md": `\ufeff${note("a").replaceAll("\n", "\r\n")}` });
  const { text, version } = (await send("GET", "a.md")).body;
  expect(text.startsWith("---")).toBe(true);
  const saved = await send("PUT", "a.md", { text: note("a", { body: "Walrus" }), version });
  expect(saved).toEqual(await send("GET", "a.md"));
  expect(home.read(file("a.md"))).toMatch(/^\ufeff(?:[^\n]*\r\n)+$/);
  expect((await server.folders())[0].notes[0].modifiedFrom).toBe("frontmatter");
  expect((await server.request("GET", "/api/search?q=walrus")).body).toEqual(home.json("search", "walrus"));
  expect((await server.request("GET", "/api/folders")).body).toEqual(home.json("list"));
});

test("a null version creates, once", async () => {
  const { home, send, file } = await serve({ "MEMORY.md": "" });
  const create = () => send("PUT", `sub/${encodeURIComponent("ação 100%.md")}`, { text: "New\n", version: null });
  expect([(await create()).status, (await create()).status]).toEqual([200, 409]);
  expect(home.read(file("sub/ação 100%.md"))).toBe("New\n");
});

test.skipIf(process.platform === "win32")("a program may create any name that this system allows", async () => {
  const { home, send, file } = await serve({ "MEMORY.md": "" });
  expect((await send("PUT", "why%3F.md", { text: "New\n", version: null })).status).toBe(200);
  expect(home.read(file("why?.md"))).toBe("New\n");
});

test("PATCH sets fields, and DELETE takes the entry too", async () => {
  const body = "Old rule.\n\n**Why:** old reason\n**How to apply:** always";
  const files = { "MEMORY.md": "- [A](a.md) — hook\n- A fact\n", "a.md": note("a", { type: "feedback", body }) };
  const { home, server, send, versionOf, file } = await serve(files);
  const patched = await send("PATCH", "a.md", {
    version: await versionOf("a.md"),
    description: "a: b # c",
    why: "new",
  });
  expect(patched.body.text).toContain("Old rule.\n\n**Why:** new\n**How to apply:** always\n");
  expect((await server.folders())[0].notes[0].description).toBe("a: b # c");
  expect((await send("DELETE", "a.md", { version: patched.body.version })).status).toBe(200);
  expect([home.exists(file("a.md")), home.read(file("MEMORY.md"))]).toEqual([false, "- A fact\n"]);
});

test("DELETE takes the entry out of a sub-index, keeps its date, and leaves other notes' links", async () => {
  const list = (...names) => note("Older", { body: names.map((name) => `- [${name}](${name}.md) — hook`).join("\n") });
  const files = {
    "MEMORY.md": "- [Older](old.md)\n",
    "a.md": note("a"),
    "b.md": note("b", { body: "See [a](a.md)." }),
  };
  const { home, send, versionOf, file } = await serve({ ...files, "old.md": list("a", "b") });
  const { "a.md": _, ...before } = home.snapshot(file(""));
  await send("DELETE", "a.md", { version: await versionOf("a.md") });
  expect(home.snapshot(file(""))).toEqual({ ...before, "old.md": { ...before["old.md"], bytes: expect.any(String) } });
  expect(home.read(file("old.md"))).toBe(list("b"));
});

test("a PUT that differs only in `modified`, BOM or line endings writes nothing", async () => {
  const text = note("a", { modified: "2026-01-02T03:04:05.000Z" });
  const { home, send, versionOf } = await serve({ "a.md": text });
  const before = home.snapshot();
  const version = await versionOf("a.md");
  for (const same of [note("a"), text.replace("2026", "2020"), `\ufeff${text}`, text.replaceAll("\n", "\r\n")])
    expect((await send("PUT", "a.md", { text: same, version })).body).toEqual({ text, version });
  expect(home.snapshot()).toEqual(before);
});

test("PATCH never puts frontmatter in a file that is not Markdown", async () => {
  const home = createHome();
  const file = home.write("tool/data.json", "{}");
  const server = await home.serve("--folder", home.path("tool"));
  const route = `/api/folders/${await server.folderId(home.path("tool"))}/files/data.json`;
  const { version } = (await server.request("GET", route)).body;
  expect((await server.request("PATCH", route, { version, name: "a" })).status).toBe(400);
  expect(home.read(file)).toBe("{}");
});

test("PATCH keeps what a YAML alias said, and refuses frontmatter that never closes", async () => {
  const files = {
    "a.md": "---\nname: &n Use Postgres\ndescription: *n\n---\n",
    "open.md": "---\nname: open\n\nText.\n",
  };
  const { home, send, versionOf, file } = await serve(files);
  const patch = async (path) => send("PATCH", path, { name: "db", version: await versionOf(path) });
  expect((await patch("a.md")).body.text).toContain("name: db\ndescription: Use Postgres\n");
  expect([(await patch("open.md")).status, home.read(file("open.md"))]).toEqual([422, files["open.md"]]);
});

test("a write over someone else's change gets 409 and leaves theirs", async () => {
  const { home, send, versionOf, file } = await serve({ "a.md": note("a") });
  const version = await versionOf("a.md");
  home.write(file("a.md"), note("theirs"));
  for (const method of ["PUT", "PATCH", "DELETE"])
    expect((await send(method, "a.md", { version, text: "mine", name: "mine" })).status).toBe(409);
  expect(home.read(file("a.md"))).toBe(note("theirs"));
});

test("bad requests get an error with a code and a message, and change nothing", async () => {
  const files = { "a.md": note("a"), "latin.md": Buffer.from("café", "latin1"), "binary.md": Buffer.from([0, 0, 1]) };
  const { home, server, send, versionOf } = await serve(files);
  const before = home.snapshot();
  const answers = [
    [404, await send("GET", "absent.md")],
    [404, await server.request("GET", "/api/folders/absent/files/a.md")],
    [404, await server.request("GET", "/api/absent")],
    [405, await send("POST", "a.md", {})],
    [400, await send("PUT", "a.md")],
    [400, await send("PUT", "a.md", { text: "no version" })],
    [400, await send("PUT", "run.sh", { text: "", version: null })],
    [400, await send("PATCH", "a.md", { how_to_apply: "misspelt", version: await versionOf("a.md") })],
    [400, await send("PUT", "a.md/b.md", { text: "", version: null })],
    // Next refuses a malformed address itself, with a page, before any handler runs.
    ...(process.env.ROUTE_HOST === "next" ? [] : [[400, await send("GET", "100%.md")]]),
    [422, await send("GET", "binary.md")],
    [422, await send("PUT", "latin.md", { text: "new", version: await versionOf("latin.md") })],
    [413, await send("PUT", "big.md", { text: "x".repeat(9 * 2 ** 20), version: null })],
    [413, await send("PUT", "big.md", { text: "x".repeat(33 * 2 ** 20), version: null })],
  ];
  const error = { code: expect.any(String), message: expect.any(String) };
  expect(answers.map(([, answer]) => answer)).toEqual(answers.map(([status]) => ({ status, body: { error } })));
  expect(home.snapshot()).toEqual(before);
});
