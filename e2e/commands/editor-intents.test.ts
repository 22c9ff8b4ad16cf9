import fs from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "@/lib/memory/limits";
import { daysAgo, note } from "../support/home";
import { createHome } from "../support/vitest";

const A = note("alpha", { modified: "2026-01-02T03:04:05.000Z", body: "See [b](b.md)." });
const B = note("b", { body: "See [[alpha]], [a](a.md#top) and `a.md`." });
const INDEX = "- [alpha](a.md): my own hook\n- [B](b.md): bee\n";

async function start(blogFiles = {}, ...flags) {
  const home = createHome();
  const shop = home.project("shop");
  const blog = home.project("blog", blogFiles);
  home.write(".claude/.claude.json", JSON.stringify({ projects: { [shop.dir]: {}, [blog.dir]: {} } }));
  for (const [path, text] of Object.entries({ "a.md": A, "b.md": B, "MEMORY.md": INDEX })) {
    home.write(shop.file(path), text, daysAgo(90));
  }
  const server = await home.serve(...flags);
  const { folders } = await server.call("sync", { cursor: null, rescan: false });
  const [folderId, blogId] = [shop, blog].map(({ memory }) => folders.changed.find(({ path }) => path === memory).id);
  return { home, shop, blog, server, folderId, blogId, before: home.snapshot() };
}
const mtimeOf = (file) => fs.statSync(file).mtimeMs;

test("a rename takes entries, links and the draft along, keeps dates, and is undone whole", async () => {
  const { home, shop, server, folderId, before } = await start();
  const old = mtimeOf(shop.file("a.md"));
  const target = { kind: "note", folderId, path: "a.md" };
  const { disk } = await server.call("editable", { target });
  const draft = { base: disk, mine: { text: "mine", title: "", hook: "" }, savedAt: 1 };
  await server.call("keepDraft", { target, draft });

  const { changeId } = await server.perform("renameNote", {
    folderId,
    path: "a.md",
    newPath: "sub/o.md",
    name: "omega",
  });
  expect(home.read(shop.file("sub/o.md"))).toBe(A.replace("name: alpha", "name: omega").replace("(b.md)", "(../b.md)"));
  expect(home.read(shop.file("b.md"))).toContain("See [[omega]], [a](sub/o.md#top) and `sub/o.md`.");
  expect(home.read(shop.file("MEMORY.md"))).toBe(INDEX.replace("[alpha](a.md)", "[omega](sub/o.md)"));
  expect(mtimeOf(shop.file("sub/o.md"))).toBe(old);
  expect(mtimeOf(shop.file("b.md"))).toBeLessThan(daysAgo(89).getTime());
  expect(await server.call("draft", { target: { ...target, path: "sub/o.md" } })).toEqual(draft);
  await server.perform("undo", { changeId });
  expect(home.snapshot()).toEqual(before);
  expect(await server.call("drafts")).toMatchObject([{ target }]);

  // An editor that is still open on the name that was undone.
  const typedOn = { ...draft, savedAt: 2 };
  await server.call("keepDraft", { target: { ...target, path: "sub/o.md" }, draft: typedOn });
  expect(await server.call("drafts")).toMatchObject([{ target, savedAt: 2 }]);
});

test("a draft follows a move, its undo and its redo, but not a copy", async () => {
  const { server, folderId, blogId } = await start();
  const target = { kind: "note", folderId, path: "a.md" };
  const { disk } = await server.call("editable", { target });
  await server.call("keepDraft", { target, draft: { base: disk, mine: { ...disk, text: "mine" }, savedAt: 1 } });
  const expectIn = async (id, path) =>
    expect(await server.call("drafts")).toMatchObject([{ target: { folderId: id, path } }]);

  const input = { notes: [{ folderId, path: "a.md" }], toFolderId: blogId };
  await server.perform("moveNotes", { ...input, copy: true });
  await expectIn(folderId, "a.md");
  const move = await server.perform("moveNotes", input);
  await expectIn(blogId, "a-2.md");
  const undo = await server.perform("undo", { changeId: move.changeId });
  await expectIn(folderId, "a.md");
  await server.perform("undo", { changeId: undo.changeId });
  await expectIn(blogId, "a-2.md");
});

test("a file saved after it was deleted comes back with its BOM and CRLF, and a note with its entry", async () => {
  const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const index = "## Local\n- [C](c.md) — sandbox only\n\n## Production\n- [D](d.md) — dee\n";
  const files = { "MEMORY.md": windows(index), "c.md": windows("Old.\n"), "d.md": "D.", "unlisted.md": "U." };
  const { home, blog, server, blogId: folderId } = await start(files);
  const bytesOf = (path) => fs.readFileSync(blog.file(path), "utf8");
  const before = { title: "C", hook: "sandbox only" };

  await server.perform("deleteNotes", { notes: [{ folderId, path: "c.md" }] });
  const entry = { before, after: { ...before, hook: "sandbox" } };
  await server.perform("saveNote", { folderId, path: "c.md", text: "New.\nMore.\n", version: null, entry });
  expect(bytesOf("c.md")).toBe(windows("New.\nMore.\n"));
  const reworded = index.replace(" only", "");
  expect(bytesOf("MEMORY.md")).toBe(windows(reworded));

  for (const path of ["c.md", "unlisted.md"]) {
    fs.rmSync(blog.file(path));
    await server.perform("saveNote", { folderId, path, text: "Again.\n", version: null });
  }
  expect(bytesOf("c.md")).toBe(windows("Again.\n"));
  expect(home.read(blog.file("unlisted.md"))).toBe("Again.\n");
  expect(bytesOf("MEMORY.md")).toBe(windows(reworded));

  fs.rmSync(blog.file("MEMORY.md"));
  await server.perform("saveIndex", { folderId, text: index, version: null });
  expect(bytesOf("MEMORY.md")).toBe(windows(index));
});

test("a note renamed into a sub-folder keeps its links out of the folder", async () => {
  const { home, blog, server, blogId } = await start({ "c.md": "[plan](../plan.md)" });
  await server.perform("renameNote", { folderId: blogId, path: "c.md", newPath: "old/c.md" });
  expect(home.read(blog.file("old/c.md"))).toBe("[plan](../../plan.md)");
});

test("a move carries the hook and its heading from a sub-index, and takes the line out there", async () => {
  const files = { "MEMORY.md": "- [Old](MEMORY-old.md)\n", "MEMORY-old.md": "# Old\n- [C](c.md): mine\n", "c.md": "C" };
  const { home, shop, blog, server, folderId, blogId } = await start(files);
  await server.perform("moveNotes", { notes: [{ folderId: blogId, path: "c.md" }], toFolderId: folderId });
  expect(home.read(shop.file("MEMORY.md"))).toBe(`${INDEX}\n# Old\n- [C](c.md): mine\n`);
  expect(home.read(blog.file("MEMORY-old.md"))).toBe("# Old\n");
});

test("a move takes an entry's parent and the lines under it along, and leaves those beside it", async () => {
  const files = { "MEMORY.md": "- Data\n  - [C](c.md): mine\n    - port 5432\n  - never on Friday\n", "c.md": "C" };
  const { home, shop, blog, server, folderId, blogId } = await start(files);
  await server.perform("moveNotes", { notes: [{ folderId: blogId, path: "c.md" }], toFolderId: folderId });
  expect(home.read(shop.file("MEMORY.md"))).toBe(`${INDEX}- Data\n  - [C](c.md): mine\n    - port 5432\n`);
  expect(home.read(blog.file("MEMORY.md"))).toBe("- Data\n  - never on Friday\n");
});

test("a hook with a commit id or a long name in it moves word for word", async () => {
  const entry = "- [C](c.md): since 3f2a9c41d07be58a, call waitForResponseBeforeNavigation\n";
  const { home, shop, server, folderId, blogId } = await start({ "MEMORY.md": entry, "c.md": "C" });
  await server.perform("moveNotes", { notes: [{ folderId: blogId, path: "c.md" }], toFolderId: folderId });
  expect(home.read(shop.file("MEMORY.md"))).toBe(INDEX + entry);
});

test("a rename never overwrites, nor leaves the folder", async () => {
  const { home, server, folderId, before } = await start();
  for (const [newPath, message] of [
    ["b.md", "already exists"],
    ["memory.md", "is the index"],
    ["../x.md", "cannot be"],
  ]) {
    await expect(server.perform("renameNote", { folderId, path: "a.md", newPath })).rejects.toThrow(message);
  }
  expect(home.snapshot()).toEqual(before);
});

test("a note cannot take the name of another", async () => {
  const { home, server, folderId, before } = await start();
  for (const name of ["b", " B "]) {
    const rename = server.perform("renameNote", { folderId, path: "a.md", newPath: "c.md", name });
    await expect(rename).rejects.toThrow("b.md is already named");
  }
  const { disk } = await server.call("editable", { target: { kind: "note", folderId, path: "b.md" } });
  const save = { folderId, path: "b.md", version: disk.version, text: B.replace("name: b", "name: alpha") };
  await expect(server.perform("saveNote", save)).rejects.toThrow("a.md is already named");
  expect(home.snapshot()).toEqual(before);
  await server.perform("renameNote", { folderId, path: "a.md", newPath: "a.md", name: "Alpha" });
});

test("a move or copy warns of the note's own links, unless their notes go along", async () => {
  const { server, folderId, blogId } = await start();
  const noticesOf = async (paths, copy) => {
    const input = { notes: paths.map((path) => ({ folderId, path })), toFolderId: blogId, copy };
    return (await server.preview("moveNotes", input)).preview.notices;
  };
  const own = "In blog, links in a.md will no longer lead to b.md of shop.";
  expect(await noticesOf(["a.md"], false)).toEqual([own, "Links in 1 note of shop will lead nowhere."]);
  expect(await noticesOf(["a.md"], true)).toEqual([own]);
  expect(await noticesOf(["a.md", "b.md"], false)).toEqual([]);
});

test("a move keeps hooks and dates, avoids a taken name, and lists what the new index would hide", async () => {
  const { home, shop, blog, server, folderId, blogId, before } = await start({ "b.md": note("theirs") });
  const old = mtimeOf(shop.file("a.md"));
  const notes = ["a.md", "b.md"].map((path) => ({ folderId, path }));
  const { result, changeId } = await server.perform("moveNotes", { notes, toFolderId: blogId });
  expect(result.map(({ path }) => path)).toEqual(["a.md", "b-2.md"]);
  expect(home.read(blog.file("MEMORY.md"))).toBe(
    "- [theirs](b.md) — About theirs\n- [alpha](a.md) — my own hook\n- [B](b-2.md) — bee\n",
  );
  expect(home.read(blog.file("a.md"))).toBe(A.replace("(b.md)", "(b-2.md)"));
  expect(mtimeOf(blog.file("a.md"))).toBe(old);
  expect(fs.readdirSync(shop.memory)).toEqual(["MEMORY.md"]);
  await server.perform("undo", { changeId });
  expect(home.snapshot()).toEqual(before);
});

test("a copy leaves its source, and a moved symlink still leads to its file", async () => {
  const { home, shop, blog, server, folderId, blogId } = await start();
  await server.perform("moveNotes", { notes: [{ folderId, path: "a.md" }], toFolderId: blogId, copy: true });
  expect([shop, blog].map(({ file }) => home.read(file("a.md")))).toEqual([A, A]);
  expect(home.read(shop.file("MEMORY.md"))).toBe(INDEX);

  home.write(shop.file("../synced.md"), note("synced"));
  fs.symlinkSync("../synced.md", shop.file("link.md"));
  await server.call("sync", { cursor: null, rescan: true });
  await server.perform("moveNotes", { notes: [{ folderId, path: "link.md" }], toFolderId: blogId });
  expect(fs.realpathSync(blog.file("link.md"))).toBe(shop.file("../synced.md"));
});

test("a first note starts a project's memory, and a later one follows its folder's style", async () => {
  const { home, shop, blog, server, folderId, blogId } = await start();
  const fields = { type: "user", name: "A", description: "Who: me", body: "Text" };
  await server.perform("createNote", { folderId: blogId, ...fields });
  expect(home.json("context", blog.dir).index).toBe("- [A](a.md) — Who: me");
  expect((await server.perform("createNote", { folderId, ...fields })).result.path).toBe("a-2.md");
  expect(home.read(shop.file("MEMORY.md"))).toBe(`${INDEX}- [A](a-2.md): Who: me\n`);
});

test("a change of type keeps `modified` and mtime", async () => {
  const { home, shop, server, folderId } = await start();
  const old = mtimeOf(shop.file("a.md"));
  await server.perform("setType", { notes: [{ folderId, path: "a.md" }], type: "user" });
  expect([home.read(shop.file("a.md")), mtimeOf(shop.file("a.md"))]).toEqual([A.replace("project", "user"), old]);
});

test("a save is refused whole if its entry changed meanwhile, or if it is too large", async () => {
  const { home, server, folderId, before } = await start();
  const { disk } = await server.call("editable", { target: { kind: "note", folderId, path: "a.md" } });
  const save = { folderId, path: "a.md", version: disk.version, text: `${A}More` };
  const entry = { before: { title: "alpha", hook: "older" }, after: { title: "alpha", hook: "mine" } };
  await expect(server.perform("saveNote", { ...save, entry })).rejects.toMatchObject({ code: "conflict" });
  const text = "x".repeat(LIMITS.fileBytes + 1);
  await expect(server.perform("saveNote", { ...save, text })).rejects.toMatchObject({ code: "too-large" });
  expect(home.snapshot()).toEqual(before);
});

test("a first index offers every note, and warns if it leaves one out", async () => {
  const { server, blogId } = await start({ "x.md": note("x") });
  const { disk } = await server.call("editable", { target: { kind: "index", folderId: blogId } });
  expect(disk).toMatchObject({ version: null, text: "- [x](x.md) — About x\n" });
  const { preview } = await server.preview("saveIndex", { folderId: blogId, text: "# Memory\n", version: null });
  expect(preview.notices).toEqual([expect.stringContaining("leaves out 1 note")]);
});

test("only instruction files are saved as such, and --read-only stores no draft", async () => {
  const { home, server, folderId } = await start();
  const other = { file: home.path("code/shop/README.md"), text: "x", version: null };
  await expect(server.perform("saveInstruction", other)).rejects.toMatchObject({ code: "not-found" });
  const readOnly = await home.serve("--read-only");
  const input = { target: { kind: "index", folderId }, draft: null };
  await expect(readOnly.call("keepDraft", input)).rejects.toMatchObject({ code: "read-only" });
});
