import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { UNDER_WINE } from "@/e2e/support/wine.mjs";
import { recordOutsideChanges } from "@/lib/disk/history/outside";
import { watchableIn } from "@/lib/disk/watch/watch-plan";
import { Watcher } from "@/lib/disk/watch/watcher";

/** Resolves once the watcher's own first look is over, so that only an event can explain what follows. */
async function watch(home) {
  const workspace = openWorkspace(home);
  const firstLook = vi.spyOn(workspace, "rescanInSlices");
  const onTranscript = vi.fn();
  const watcher = new Watcher(workspace, { onPolling() {}, onTranscript });
  onTestFinished(() => watcher.close());
  const soon = (read) => expect.poll(() => read(workspace.model), { timeout: 20_000 });
  await soon(() => firstLook.mock.settledResults[0]?.type).toBe("fulfilled");
  const notes = () => soon(({ folders }) => folders.flatMap((f) => f.notes.map((n) => `${n.path} ${n.name}`)).sort());
  return { workspace, soon, notes, onTranscript };
}

test("follows an edit, an atomic replace, a rename, a new sub-folder and a delete", async () => {
  const home = createHome();
  const { file } = home.project("app", { "a.md": note("one") });
  const { notes } = await watch(home);
  home.write(file("a.md"), note("two"));
  await notes().toEqual(["a.md two"]);
  fs.renameSync(home.write(file(".tmp"), note("six")), file("a.md"));
  await notes().toEqual(["a.md six"]);
  fs.renameSync(file("a.md"), file("b.md"));
  await notes().toEqual(["b.md six"]);
  home.write(file("deep/er/c.md"), note("c"));
  await notes().toEqual(["b.md six", "deep/er/c.md c"]);
  fs.rmSync(file("deep/er/c.md"));
  await notes().toEqual(["b.md six"]);
});

test("finds the first project of a home that had no config directory, and then a second", async () => {
  const home = createHome();
  const { notes } = await watch(home);
  home.project("one", { "a.md": note("a") });
  await notes().toEqual(["a.md a"]);
  home.project("two", { "b.md": note("b") });
  await notes().toEqual(["a.md a", "b.md b"]);
});

test.each(["memory", "config"])("keeps watching after the %s directory vanishes and returns", async (which) => {
  const home = createHome();
  const { memory, file } = home.project("app", { "a.md": note("a") });
  const { notes } = await watch(home);
  fs.rmSync(which === "memory" ? memory : home.config, { recursive: true });
  await notes().toEqual([]);
  home.write(file("b.md"), note("b"));
  await notes().toEqual(["b.md b"]);
  home.write(file("b.md"), note("again"));
  await notes().toEqual(["b.md again"]);
});

test("keeps watching a folder that is replaced in one go", async () => {
  const home = createHome();
  const { memory, file } = home.project("app", { "a.md": note("a") });
  const { notes } = await watch(home);
  fs.rmSync(memory, { recursive: true });
  home.write(file("b.md"), note("b"));
  await notes().toEqual(["b.md b"]);
  home.write(file("b.md"), note("again"));
  await notes().toEqual(["b.md again"]);
});

test("sees a repository renamed, and renamed back", async () => {
  const home = createHome();
  const { dir } = home.project("app", { "a.md": note("a") });
  const { soon } = await watch(home);
  const status = () => soon(({ projects }) => projects.map((project) => project.status));
  fs.renameSync(dir, `${dir}2`);
  await status().toEqual(["missing"]);
  fs.renameSync(`${dir}2`, dir);
  await status().toEqual(["present"]);
});

test("sees a new CLAUDE.md, a new redirect and a new agent's memory", async () => {
  const home = createHome();
  home.project("app");
  home.write("synced/a.md", note("a"));
  const { soon, notes } = await watch(home);
  home.write("code/app/CLAUDE.md", "Be brief.");
  await soon(({ projects }) => projects[0].instructions.map(({ text }) => text)).toEqual(["Be brief."]);
  home.write("code/app/.claude/settings.local.json", JSON.stringify({ autoMemoryDirectory: "~/synced" }));
  await notes().toEqual(["a.md a"]);
  home.write("code/app/.claude/agent-memory/reviewer/b.md", note("b"));
  await notes().toEqual(["a.md a", "b.md b"]);
});

test("follows the target of a linked note, and reports a transcript", async () => {
  const home = createHome();
  const { dir, file } = home.project("app", { "MEMORY.md": "" });
  fs.symlinkSync(home.write("elsewhere/a.md", note("a")), file("a.md"));
  const { soon, notes, onTranscript } = await watch(home);
  home.write("elsewhere/a.md", note("changed"));
  await notes().toEqual(["a.md changed"]);
  home.write(`${home.slugDir(dir)}/one.jsonl`, "{}\n");
  await soon(() => onTranscript.mock.calls.length).toBeGreaterThan(0);
});

// Windows refuses to rename a directory above a watched one.
test.skipIf(process.platform === "win32" && !UNDER_WINE)("comes back with a home directory that was away", async () => {
  const home = createHome();
  const { file } = home.project("app", { "a.md": note("a") });
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home.dir);
  onTestFinished(() => vi.unstubAllEnvs());
  const { notes, workspace } = await watch(home);
  fs.renameSync(home.dir, `${home.dir}-away`);
  await notes().toEqual([]);
  await expect(recordOutsideChanges(workspace)).rejects.toThrow(/until it is back/);
  expect(fs.existsSync(home.dir)).toBe(false);
  fs.renameSync(`${home.dir}-away`, home.dir);
  await notes().toEqual(["a.md a"]);
  home.write(file("a.md"), note("again"));
  await notes().toEqual(["a.md again"]);
});

test("Windows gets no watch in a repository or above one, nor in a config directory that is in one", () => {
  const home = createHome();
  const { dir, memory } = home.project("app", { "a.md": note("a") });
  const inRepository = join(dir, "config");
  const { model } = openWorkspace(home, { claudeDir: [home.config, inRepository] });
  vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => vi.restoreAllMocks());
  const dirs = [home.config, memory, home.path("code"), dir, join(dir, ".claude"), inRepository];
  expect(dirs.filter(watchableIn(model))).toEqual([home.config, memory]);
});

test.runIf(process.platform === "linux")("under WSL (Wine has none), the drives of Windows get no watch", () => {
  const { model } = openWorkspace(createHome());
  const dirs = ["/mnt/c", "/mnt/c/Users/me/app", "/mnt/wsl/app", "/home/me/app"];
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("WSL_DISTRO_NAME", "");
  expect(dirs.filter(watchableIn(model))).toEqual(dirs);
  vi.stubEnv("WSL_DISTRO_NAME", "Debian");
  expect(dirs.filter(watchableIn(model))).toEqual(["/mnt/wsl/app", "/home/me/app"]);
});
