import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { foldersJson } from "@/lib/actions/public-json";
import { Transcript } from "@/lib/cli/demo/transcript";
import { slugOf } from "@/lib/memory/client/slug";

const FILES = { "a.md": note("a") };
const list = (home, flags = {}) => foldersJson(openWorkspace(home, flags).model).folders;
const projectsOf = (home, flags = {}) => openWorkspace(home, flags).model.projects;
const remember = (home, path) => home.write(join(home.config, "projects", slugOf(path), "memory/a.md"), note("a"));
const ranIn = (cwd, slugDir) => new Transcript({ cwd, at: 0 }).says("Hello").save(slugDir);
const listInClaudeJson = (home, path) => home.write(".claude.json", JSON.stringify({ projects: { [path]: {} } }));

describe("kinds of folder", () => {
  test("a project's is listed under its real path, with the same id in every run", () => {
    const home = createHome();
    const { dir, memory } = home.project("my_app.v2", FILES);
    const [folder] = list(home);
    expect(folder).toMatchObject({ kind: "project", name: "my_app.v2", path: memory, alsoUsedBy: [] });
    expect(folder.project).toEqual({ path: dir, status: "present" });
    expect(list(home).map(({ id }) => id)).toEqual([folder.id]);
  });

  test.each([".claude/settings.json", "code/app/.claude/settings.json", "code/app/.claude/settings.local.json"])(
    "%s redirects memory",
    (settings) => {
      const home = createHome();
      home.project("app");
      home.write(settings, JSON.stringify({ autoMemoryDirectory: "~/synced" }));
      home.write("synced/a.md", note("a"));
      expect(list(home)).toMatchObject([{ kind: "redirected", path: home.path("synced"), notes: [{ name: "a" }] }]);
    },
  );

  test("agents' folders are found in all three scopes", () => {
    const home = createHome();
    home.project("app");
    home.write(".claude/agent-memory/one/a.md", note("a"));
    home.write("code/app/.claude/agent-memory/two/a.md", note("a"));
    home.write("code/app/.claude/agent-memory-local/three/a.md", note("a"));
    const scopes = Object.fromEntries(list(home).map(({ agent }) => [agent.name, agent.scope]));
    expect(scopes).toEqual({ one: "user", two: "project", three: "local" });
  });

  test("a named folder holds any text file", () => {
    const home = createHome();
    home.write("memories/progress.xml", "<done/>");
    const folders = list(home, { folder: [home.path("memories")] });
    expect(folders).toMatchObject([{ kind: "custom", project: null, notes: [{ path: "progress.xml" }] }]);
  });

  test("several config directories are read at once, and one named twice is read once", () => {
    const home = createHome();
    const { dir, memory } = home.project("app", FILES);
    const other = home.path(`work/projects/${slugOf(dir)}/memory`);
    home.write(join(other, "b.md"), note("b"));
    fs.symlinkSync(home.config, home.path("again"), "dir");
    const folders = list(home, { claudeDir: [home.config, home.path("work"), home.path("again")] });
    expect(folders.map(({ path }) => path).sort()).toEqual([memory, other]);
  });

  test("two links to one folder are one folder", () => {
    const home = createHome();
    home.write("shared/a.md", note("a"));
    const first = home.project("one");
    const second = home.project("two");
    for (const { memory } of [first, second]) fs.symlinkSync(home.path("shared"), memory, "dir");
    expect(list(home)).toMatchObject([
      { path: home.path("shared"), project: { path: first.dir }, alsoUsedBy: [second.dir] },
    ]);
  });

  test("a slug with transcripts and no memory is no folder and no orphan", () => {
    const home = createHome();
    ranIn(home.path("gone"), home.slugDir(home.path("gone")));
    expect([list(home), projectsOf(home)]).toEqual([[], []]);
  });
});

describe("evidence for a project that is gone", () => {
  const gone = (home) => {
    fs.mkdirSync(home.path("code"));
    remember(home, home.path("code/my_old.app"));
    return home.path("code/my_old.app");
  };

  test("with none, no path is claimed", () => {
    const home = createHome();
    gone(home);
    expect(projectsOf(home)).toMatchObject([{ status: "missing", path: null, name: "my-old-app" }]);
  });

  test(".claude.json gives the path, and nothing else of it is kept", () => {
    const home = createHome();
    const path = gone(home);
    home.write(".claude.json", JSON.stringify({ account: "private-value", projects: { [path]: {} } }));
    expect(projectsOf(home)).toMatchObject([{ status: "missing", path }]);
    expect(JSON.stringify([openWorkspace(home).model, home.read(".state/paths.json")])).not.toContain("private-value");
  });

  test("a conversation in a sub-folder gives the path, which outlives the transcript", () => {
    const home = createHome();
    const path = gone(home);
    const transcript = ranIn(join(path, "src"), home.slugDir(path));
    expect(projectsOf(home, { transcripts: false })).toMatchObject([{ path: null }]);
    expect(projectsOf(home)).toMatchObject([{ status: "missing", path }]);
    fs.rmSync(transcript);
    expect(projectsOf(home)).toMatchObject([{ status: "missing", path }]);
  });

  test("a conversation that ran somewhere else is not believed", () => {
    const home = createHome();
    ranIn(home.dir, home.slugDir(gone(home)));
    expect(projectsOf(home)).toMatchObject([{ status: "missing", path: null }]);
  });

  test("a path seen while the project was there is remembered", () => {
    const home = createHome();
    const { dir } = home.project("my_app", FILES);
    list(home);
    fs.rmSync(dir, { recursive: true });
    expect(projectsOf(home)).toMatchObject([{ status: "missing", path: dir }]);
  });

  test("a live directory with the same slug beats a recorded path that is gone", () => {
    const home = createHome();
    const { dir } = home.project("my-app", FILES);
    listInClaudeJson(home, home.path("code/my_app"));
    expect(projectsOf(home)).toMatchObject([{ status: "present", path: dir }]);
  });
});

describe("unknown, never an orphan", () => {
  test.each([
    ["/no-such-workspace/app", "app"],
    ["/Volumes/No Such Drive/my_app", "my_app"],
    ["/Users/no-such-user/Library/Mobile Documents/café", "café"],
    ["/mnt/no-such-drive/app", "app"],
    ["Q:\\Users\\ana\\my app", "my app"],
    ["\\\\no-such-server\\share\\app", "app"],
  ])("%s", (path, name) => {
    const home = createHome();
    remember(home, path);
    expect(projectsOf(home)).toMatchObject([{ status: "unknown", path: null }]);
    ranIn(path, home.slugDir(path));
    expect(projectsOf(home)).toMatchObject([{ status: "unknown", path, name }]);
  });

  test("a Windows key with forward slashes and a small drive letter", () => {
    const home = createHome();
    remember(home, "q:\\src\\my_app");
    listInClaudeJson(home, "Q:/src/my_app");
    expect(projectsOf(home)).toMatchObject([{ status: "unknown", path: "Q:\\src\\my_app" }]);
  });

  test("behind a dangling link", () => {
    const home = createHome();
    fs.symlinkSync(home.path("unplugged"), home.path("drive"), "dir");
    remember(home, home.path("drive/app"));
    expect(projectsOf(home)).toMatchObject([{ status: "unknown" }]);
  });

  test("a name that is no slug", () => {
    const home = createHome();
    home.write(".claude/projects/scratch/memory/a.md", note("a"));
    expect(projectsOf(home)).toMatchObject([{ status: "unknown", name: "scratch", path: null }]);
  });
});

describe("slugs that cannot be read back", () => {
  test.each(["日本語", "🎉 party", ".hidden/a b", "trailing_", `${"long-name/".repeat(22)}end`])(
    "%s is found",
    (name) => {
      const home = createHome();
      const dir = home.path(`code/${name}`);
      fs.mkdirSync(dir, { recursive: true });
      remember(home, dir);
      expect(list(home).map(({ project }) => project)).toEqual([{ path: dir, status: "present" }]);
    },
  );

  test("two live projects with one slug share its folder", () => {
    const home = createHome();
    const dirs = [home.project("my_app", FILES).dir, home.project("my/app").dir];
    const [folder, ...others] = list(home);
    expect(others).toEqual([]);
    expect([folder.project.path, ...folder.alsoUsedBy].sort()).toEqual(dirs.sort());
  });

  test("memory keyed on a worktree is listed apart from the repository's own", () => {
    const home = createHome();
    const { dir, memory } = home.project("app", FILES);
    home.git(dir, "init");
    home.git(dir, "commit", "--allow-empty", "-m", "Start");
    home.git(dir, "worktree", "add", home.path("code/fix"));
    remember(home, home.path("code/fix"));
    const { model } = openWorkspace(home);
    const own = model.folders.find(({ path }) => path === memory).id;
    expect(model.projects).toMatchObject([
      { name: "app", leftover: false, loadsFolderId: own },
      { name: "fix", leftover: true, loadsFolderId: own, status: "present" },
    ]);
  });
});

test.each([".claude.json", ".claude/settings.json", "code/app/.claude/settings.json"])(
  "a broken %s hides nothing",
  (file) => {
    const home = createHome();
    home.project("app", FILES);
    for (const text of [
      "{ broken",
      "null",
      "[]",
      '{"projects":7,"autoMemoryDirectory":7,"claudeMdExcludes":7,"env":7}',
    ]) {
      home.write(file, text);
      expect(list(home)).toMatchObject([{ notes: [{ name: "a" }], project: { status: "present" } }]);
    }
  },
);
