import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { daysAgo } from "../support/home";
import { createHome } from "../support/vitest";

const agent = (name, memory) => `---\nname: ${name}\ndescription: d\nmemory: ${memory}\n---\n`;

test("every cause is listed, and no folder that Claude loads", async () => {
  const home = createHome();
  const expected = {};
  const put = (dir, verdict, mtime = daysAgo(40)) => {
    home.write(join(dir, "MEMORY.md"), "- A fact\n", mtime);
    if (verdict) expected[home.path(dir)] = verdict;
  };
  const memoryOf = (path) => join(home.slugDir(home.path(path)), "memory");
  const named = (slug) => join(home.config, "projects", slug, "memory");
  const app = home.project("my_app");
  const shadowed = home.project("shadowed");
  home.write("code/shadowed/.claude/settings.local.json", '{"autoMemoryDirectory":"~/synced"}');
  home.write("code/my_app/.claude/agents/reviewer.md", agent("reviewer", "project"));
  home.write("code/my_app/web/x.ts", "");
  home.write("quiet/x", "");
  fs.utimesSync(home.path("quiet"), daysAgo(20), daysAgo(20));
  home.write(join(home.slugDir(home.path("code/only-talk")), "talk.jsonl"), "{}\n");

  put(app.memory, null);
  put("synced", null);
  put("code/my_app/.claude/agent-memory/reviewer", null);
  put(memoryOf("code/gone"), "gone");
  put(memoryOf("code/just-renamed"), "gone", daysAgo(0));
  put(memoryOf("quiet/in-a-container"), "gone, apart", daysAgo(1));
  put(memoryOf("code/my_app/web"), "sub-folder");
  put(named(app.dir.replace(/[^\w]/g, "-")), "twin");
  put(named("C--Users-bob-code-my-app"), "twin, apart");
  put(shadowed.memory, "shadowed");
  put(named("my-notes"), "plain-name, apart");
  put(named("-mnt-unplugged-blog"), "unknown, apart");
  put(named("-var-www-html"), "unknown, apart");
  put(".claude/memory", "no-project");
  put("code/my_app/web/.claude/agent-memory/reviewer", "agent-elsewhere");
  put("code/my_app/.claude/agent-memory-local/reviewer", "agent-unused");
  put(".claude/agent-memory/retired", "agent-unused, apart");

  put(memoryOf("code/imported"), "gone, apart");
  home.write(".claude/CLAUDE.md", `@${memoryOf("code/imported").replaceAll("\\", "/")}/MEMORY.md\n`);
  put(home.project("root-only").memory, "shadowed, apart");
  home.write("code/root-only/.claude/settings.json", '{"autoMemoryDirectory":"~/synced"}');
  put(memoryOf("code/named-below"), "gone, apart");
  const setting = JSON.stringify({ autoMemoryDirectory: memoryOf("code/named-below") });
  home.write("code/my_app/cli/.claude/settings.local.json", setting);
  home.write(join(home.slugDir(home.path("code/my_app/cli")), "talk.jsonl"), "{}\n");
  put(".claude/agent-memory/stylist", null);
  home.write("code/my_app/web/.claude/agents/stylist.md", agent("stylist", "user"));
  put("code/my_app/.claude/agent-memory/retired", "agent-unused");
  put("code/my_app/.claude/agent-memory/kit-critic", "agent-unused, apart");
  const plugins = { "kit@shop": [{ installPath: home.path("kit") }] };
  home.write(".claude/plugins/installed_plugins.json", JSON.stringify({ version: 2, plugins }));

  const server = await home.serve();
  const paths = new Map((await server.folders()).map(({ id, path }) => [id, path]));
  const { folders } = await server.call("stranded");
  const verdicts = folders.map(({ folderId, cause, doubt }) => [paths.get(folderId), cause + (doubt ? ", apart" : "")]);
  expect(Object.fromEntries(verdicts)).toEqual(expected);

  const messages = home
    .json("check")
    .findings.flatMap(({ rule, message }) => (rule === "stranded-folder" ? message : []));
  expect(messages).toContain(
    "Claude loads the folder with today's spelling of the project's path in place of this one.",
  );

  const live = [await server.folderId(app.memory)];
  await expect(server.perform("deleteFolders", { folderIds: live })).rejects.toThrow("it is not lost");
  const folderId = await server.folderId(home.path("code/my_app/.claude/agent-memory-local/reviewer"));
  const { result } = await server.preview("reconnect", { folderId, to: app.dir });
  expect(result.folder).toBe(home.path("code/my_app/.claude/agent-memory/reviewer"));

  expect(home.json("move", home.path("code/imported"), app.dir, "--dry-run").notices.join()).toContain(
    "which will no longer be there",
  );
});

test("two live projects with one slug are pointed out", async () => {
  const home = createHome();
  const roots = ["my-app", "my_app"].map((name) => home.project(name, { "a.md": "a" }).dir);
  const { sharedSlugs } = await (await home.serve()).call("stranded");
  expect(sharedSlugs.map((shared) => shared.roots.sort())).toEqual([roots]);
});

test("suggestions rank the directory that holds the mentioned files above one that only has the name", async () => {
  const home = createHome();
  const { dir, memory } = home.project("shop", { "a.md": "See `src/cart.ts:12`, src/tax.ts and package.json." });
  fs.rmSync(dir, { recursive: true });
  for (const file of ["store/src/cart.ts", "store/src/tax.ts", "blog/package.json"]) home.write(`code/${file}`, "");
  home.write("archive/2030/shop/x", "");
  home.write("node_modules/shop/x", "");
  const server = await home.serve();
  expect(await server.call("suggestProjects", { folderId: await server.folderId(memory) })).toEqual([
    {
      dir: home.path("code/store"),
      reasons: [
        "It holds 2 of the 2 files that the notes mention, such as src/cart.ts.",
        "It is beside the old directory.",
      ],
    },
    { dir: home.path("archive/2030/shop"), reasons: ["It has the same name."] },
  ]);
});

test("an ignored folder gives no finding until it is no longer ignored", async () => {
  const home = createHome();
  const { dir, memory } = home.project("gone", { "a.md": "a" });
  fs.rmSync(dir, { recursive: true });
  const server = await home.serve();
  const folderIds = [await server.folderId(memory)];
  for (const ignored of [true, false]) {
    await server.call("ignoreFolders", { folderIds, ignored });
    expect(home.json("check").findings.some(({ rule }) => rule === "missing-project")).toBe(!ignored);
  }
});

test("a later orphan at an ignored folder's path is not ignored", async () => {
  const home = createHome();
  const { dir, memory, file } = home.project("gone", { "a.md": "a" });
  fs.rmSync(dir, { recursive: true });
  const server = await home.serve();
  const isIgnored = async () => {
    await server.call("sync", { cursor: null, rescan: true });
    return (await server.call("stranded")).folders[0].ignored;
  };
  await server.call("ignoreFolders", { folderIds: [await server.folderId(memory)], ignored: true });
  home.write(file("b.md"), "b");
  expect(await isIgnored()).toBe(true);
  fs.rmSync(memory, { recursive: true });
  home.write(file("c.md"), "c");
  expect(await isIgnored()).toBe(false);
});

test("the best match for api is api-v2, before a like-named project with its own memory", async () => {
  const home = createHome();
  const { dir, memory } = home.project("api", { "a.md": "a" });
  home.project("api-x", { "b.md": "b" });
  home.project("rapid");
  fs.renameSync(dir, `${dir}-v2`);
  const server = await home.serve();
  const folderId = await server.folderId(memory);
  expect(await server.call("bestMatches")).toEqual({ [folderId]: `${dir}-v2` });
  expect((await server.call("suggestProjects", { folderId })).map((it) => it.dir)).toEqual([`${dir}-v2`, `${dir}-x`]);
});

test.each([
  ["cat ~/.claude/memory/*.md", false],
  ['cat "$CLAUDE_CONFIG_DIR"/memory/MEMORY.md', false],
  ['python3 "$HOME/hooks/load.py"', false],
  ["git status", true],
])("the global folder with the hook %s is lost: %s", async (command, isLost) => {
  const home = createHome();
  home.write(".claude/memory/MEMORY.md", "- A fact\n");
  home.write("hooks/load.py", 'print((Path.home() / ".claude" / "memory" / "MEMORY.md").read_text())');
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command }] }] };
  home.write(".claude/settings.json", JSON.stringify({ hooks }));
  const { folders } = await (await home.serve()).call("stranded");
  const isReported = home.json("check").findings.some(({ rule }) => rule === "stray-memory");
  expect([folders.length > 0, isReported]).toEqual([isLost, isLost]);
});

test("the global folder is not lost while a project's hook script reads it", async () => {
  const home = createHome();
  const { dir } = home.project("app");
  home.write(".claude/memory/MEMORY.md", "- A fact\n");
  home.write(join(dir, "load.sh"), "cat ~/.claude/memory/MEMORY.md");
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: '"$CLAUDE_PROJECT_DIR"/load.sh' }] }] };
  home.write(join(dir, ".claude/settings.json"), JSON.stringify({ hooks }));
  expect((await (await home.serve()).call("stranded")).folders).toEqual([]);
});
