import fs from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readReviewMarks, setReviewMarks } from "@/lib/disk/state/review-marks";
import { daysAgo, note } from "../support/home";
import { createHome, openWorkspace } from "../support/vitest";

const INDEX = "# App\n\n- [A](a.md) — first\n- [B](b.md) — second\n";
const FILES = { "MEMORY.md": INDEX, "a.md": note("a", { body: "See [[b]]." }), "b.md": note("b") };
const MARK = { ["ab".repeat(16)]: { at: 1_700_000_000_000 } };

function backedUp(prepare = (_home, _app) => {}) {
  const home = createHome();
  const app = home.project("app", FILES);
  prepare(home, app);
  const zip = home.path("backup.zip");
  const made = home.run("backup", zip);
  expect(made.status, made.stderr).toBe(0);
  const entries = unzipSync(fs.readFileSync(zip));
  return { home, app, zip, made, entries, into: (other) => ["restore", zip, "--map", `${home.dir}=${other.dir}`] };
}

test("under another home every byte and mtime is the same, and a second restore changes nothing", () => {
  const { home, app, zip, into } = backedUp((home, app) => {
    home.write(app.file("sub/crlf é:1.md"), "\ufeffOne\r\nTwo", new Date(1_600_000_000_987));
    home.write(app.file("utf16.md"), Buffer.from("\ufeffWide\r\n", "utf16le"), new Date(1000));
    home.write(app.file("sketch.png"), Buffer.from([137, 0, 255]), daysAgo(400));
    home.write(".claude/CLAUDE.md", "Be brief.\n", daysAgo(9));
    home.write(".claude/rules/web/css.md", "---\npaths: '*.css'\n---\nNo floats.\n");
    home.write(".claude/agent-memory/reviewer/MEMORY.md", "- Check tests\n");
    home.write("code/app/.claude/agent-memory-local/tester/MEMORY.md", "- Seed first\n");
    home.write(join(home.slugDir(home.path("code/gone")), "memory/old.md"), "Old.\n");
    home.write(".claude/projects/by-hand/memory/x.md", "X.\n");
    setReviewMarks(openWorkspace(home).state, MARK);
  });
  const other = createHome();
  const there = other.project("app");
  expect(other.run(...into(other), "--dry-run").stdout).toContain(there.file("a.md"));
  expect(other.snapshot()).toEqual({});

  const { stderr } = other.run(...into(other));
  const slugOf = ({ dir }) => dir.replace(/[^a-zA-Z0-9]/g, "-");
  const { "backup.zip": _, ...original } = home.snapshot();
  const renamed = Object.entries(original).map(([path, file]) => [path.replace(slugOf(home), slugOf(other)), file]);
  expect(other.snapshot()).toEqual(Object.fromEntries(renamed));
  expect(fs.statSync(there.file("a.md")).mtimeMs).toBeCloseTo(fs.statSync(app.file("a.md")).mtimeMs, 2);
  expect(readReviewMarks(openWorkspace(other).state)).toEqual(MARK);
  expect(stderr).toMatch(/as instructions.*CLAUDE\.md.*css\.md/);
  expect(stderr).toContain(`Inside the repository ${there.dir}`);

  expect(other.json(...into(other))).toMatchObject({ change: null, files: [] });
  expect(home.json("restore", zip)).toMatchObject({ change: null, files: [], suggestions: [] });
  other.run("undo");
  expect(other.snapshot()).toEqual({});
  other.run(...into(other));
  expect(other.snapshot()).toEqual(Object.fromEntries(renamed));
});

test("holds no credentials, settings, transcripts or untrusted target, and warns of a secret", () => {
  const token = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
  const { zip, made, entries } = backedUp((home, app) => {
    for (const path of [".claude/.credentials.json", ".claude/settings.json", join(app.memory, "../1.jsonl")]) {
      fs.symlinkSync(home.write(path, '{"x":"PRIVATE"}'), app.file(`link-${path.length}.md`));
    }
    home.write("code/app/.claude/agent-memory/bot/MEMORY.md", "- Fine\n");
    fs.symlinkSync(home.write("diary.md", "PRIVATE"), home.path("code/app/.claude/agent-memory/bot/diary.md"));
    home.write(app.file("key.md"), `Deploy with\n${token}\n`);
  });
  expect(Object.keys(entries).sort()).toEqual([
    "agents/bot/MEMORY.md",
    "manifest.json",
    ...["MEMORY.md", "a.md", "b.md", "key.md"].map((name) => `memory/app/${name}`),
  ]);
  expect(strFromU8(entries["memory/app/MEMORY.md"])).toBe(INDEX);
  expect(made.stderr).toMatch(/holds 1 secret.*\n.*key\.md:2/);
  expect(made.stderr).toMatch(/diary\.md is not in the backup/);
  expect(made.stderr).not.toContain(token);
  expect(fs.statSync(zip).mode & 0o777).toBe(0o600);
});

test("backup replaces an earlier backup, and no other file", () => {
  const { home, app, zip } = backedUp();
  expect(home.run("backup", zip).status).toBe(0);
  expect(home.run("backup", app.file("a.md"))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/not a backup/),
  });
  expect(home.read(app.file("a.md"))).toBe(FILES["a.md"]);
  expect(home.run("backup", "no/such/b.zip").stderr).toContain("is not a directory");
});

test("keeps both sides of a clash, the global CLAUDE.md too, once", () => {
  const { into } = backedUp((home) => home.write(".claude/CLAUDE.md", "Theirs.\n"));
  const other = createHome();
  const there = other.project("app", { "MEMORY.md": "- [B](b.md) — mine\n", "b.md": note("b", { body: "Mine." }) });
  other.write(".claude/CLAUDE.md", "Mine.\n");
  expect(other.run(...into(other)).stderr).toContain("CLAUDE.md.from-backup, which Claude does not load");
  expect([other.read(".claude/CLAUDE.md"), other.read(".claude/CLAUDE.md.from-backup")]).toEqual([
    "Mine.\n",
    "Theirs.\n",
  ]);
  expect(other.read(there.file("b.md"))).toContain("Mine.");
  expect(other.read(there.file("b-merged.md"))).toContain("Text of b.");
  expect(other.read(there.file("MEMORY.md"))).toMatch(/b\.md.*a\.md.*b-merged\.md/s);
  expect(other.json(...into(other)).files).toEqual([]);
});

test("leaves out what was since changed or deleted here, unless asked", async () => {
  const { home, app, zip } = backedUp();
  const server = await home.serve();
  const route = `/api/folders/${await server.folderId(app.memory)}/files`;
  const versionOf = async (path) => (await server.request("GET", `${route}/${path}`)).body.version;
  await server.request("PUT", `${route}/a.md`, { text: "Newer.\n", version: await versionOf("a.md") });
  await server.request("DELETE", `${route}/b.md`, { version: await versionOf("b.md") });
  await server.stop();

  const { files, notices } = home.json("restore", zip);
  expect(files).toEqual([]);
  expect(notices.join("\n")).toMatch(/newer version is here:.*a\.md.*deleted or moved here: memory\/app\/b\.md/s);
  home.run("restore", zip, "--include-old");
  expect(fs.readdirSync(app.memory).sort()).toEqual(["MEMORY.md", "a-merged.md", "a.md", "b.md"]);
  expect(home.read(app.file("a.md"))).toBe("Newer.\n");
});

test("a note deleted by hand since the last look is left out too, in a dry run as in a real one", () => {
  const { home, app, zip } = backedUp((home) => home.run("snapshot"));
  fs.rmSync(app.file("b.md"));
  for (const flags of [["--dry-run"], []]) expect(home.json("restore", zip, ...flags).files).toEqual([]);
});

test("a folder that was wiped from outside comes back without asking", () => {
  const { home, app, zip } = backedUp();
  const before = home.snapshot(app.memory);
  home.run("snapshot");
  fs.rmSync(app.memory, { recursive: true });
  home.run("snapshot");
  home.run("restore", zip);
  expect(home.snapshot(app.memory)).toEqual(before);
});

test("suggests the home and a project of the same name, and maps only when told", () => {
  const { home, zip } = backedUp();
  const other = createHome();
  other.write("work/app/.git/HEAD", "");
  other.write(".claude/.claude.json", JSON.stringify({ projects: { [other.path("work/app")]: {} } }));
  fs.rmSync(home.path("code"), { recursive: true });
  expect(other.json("restore", zip, "--dry-run").suggestions).toMatchObject([
    { from: home.dir, to: other.dir },
    { from: home.path("code/app"), to: other.path("work/app") },
  ]);
  expect(other.run("restore", zip, "--map", "nonsense")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/OLD=NEW/),
  });
});

test("a refused archive writes nothing", () => {
  const { zip, into } = backedUp();
  fs.truncateSync(zip, 400);
  const other = createHome();
  const { status, stderr } = other.run(...into(other));
  expect([status, stderr]).toEqual([
    2,
    `${zip} cannot be restored: it is damaged: its end is missing. Nothing was changed.\n`,
  ]);
  expect(fs.readdirSync(other.dir)).toEqual([]);
});

test("exports readable Markdown, under a name that stays text in the header", async () => {
  const home = createHome();
  const app = home.project('a"; b=é\r\nX: 1', { ...FILES, "a.md": note("a", { body: "# Top\n\n```sh\n# open" }) });
  const server = await home.serve("--read-only");
  const response = await fetch(`${server.origin}/api/ui/export`, {
    method: "POST",
    headers: { Authorization: `Bearer ${server.token}` },
    body: JSON.stringify({ folderId: await server.folderId(app.memory) }),
  });
  expect(response.headers.get("content-disposition")).toMatch(
    /^attachment; filename="[\w.-]+"; filename\*=UTF-8''[\w.%-]+$/,
  );
  const text = await response.text();
  expect(text).toContain("### Index\n\n#### App\n\n- **A** — first");
  expect(text).toContain("> About a\n\n#### Top\n\n```sh\n# open\n```\n\n### b");
  expect(text).not.toContain("metadata:");
});

test("an added folder goes back only to a folder that the user names here, else to Lost and found", () => {
  const home = createHome();
  const other = createHome();
  home.write("notes/a.txt", "A.");
  home.run("backup", "b.zip", "--folder", "notes");
  const restore = ["restore", home.path("b.zip"), "--map", `${home.dir}=${other.dir}`];
  const targets = (...more) => other.json(...restore, "--dry-run", ...more).files.map(({ file }) => file);
  fs.mkdirSync(other.path("notes"));
  expect(targets()).toEqual([join(other.config, "projects/restored-notes/memory/a.txt")]);
  expect(targets("--folder", "notes")).toEqual([other.path("notes/a.txt")]);
});

test("a backup from Windows is mapped to this system", () => {
  const { home, zip, entries } = backedUp();
  const manifest = JSON.parse(strFromU8(entries["manifest.json"]));
  manifest.home = "C:\\Users\\ana";
  manifest.folders[0].role.project = "C:\\Users\\ana\\code\\shop";
  fs.writeFileSync(zip, zipSync({ ...entries, "manifest.json": Buffer.from(JSON.stringify(manifest)) }));
  const shop = home.project("shop");
  expect(home.run("restore", zip, "--dry-run").stderr).toContain(`--map 'C:\\Users\\ana=${home.dir}'`);
  home.run("restore", zip, "--map", "c:\\users\\ana=~");
  expect(home.json("context", shop.dir).index).toBe(INDEX.trim());
});

test("a project that is not cloned yet keeps its name, is no orphan to bulk-delete, and loads once it is there", async () => {
  const { into } = backedUp((home, app) => {
    for (const [name, text] of Object.entries(FILES)) home.write(app.file(name), text, daysAgo(40));
  });
  const other = createHome();
  other.run(...into(other));
  const { folders } = await (await other.serve()).call("stranded");
  expect(folders).toMatchObject([{ cause: "gone", doubt: expect.stringContaining("restored from a backup") }]);
  expect(other.json("list").folders).toMatchObject([{ name: "app", project: { path: other.path("code/app") } }]);
  expect(other.json("context", other.project("app").dir).index).toBe(INDEX.trim());
});

test("names the projects that shared a folder and do not get it", () => {
  const { home, zip, into } = backedUp((home) => {
    for (const name of ["api", "web"]) {
      home.write(join(home.project(name).dir, ".claude/settings.local.json"), '{"autoMemoryDirectory":"~/both"}');
    }
    home.write("both/a.md", "A.");
  });
  const other = createHome();
  expect(other.json(...into(other)).notices.join()).toContain(`also the memory of ${other.path("code/web")}.`);
  expect(home.json("restore", zip).notices).toEqual([]);
});
