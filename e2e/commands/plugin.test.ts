import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { BIN } from "../support/home";
import { createHome } from "../support/vitest";

function setUp() {
  const home = createHome();
  const app = home.project("app", { "MEMORY.md": "- A fact\n" });
  const dir = join(home.config, "skills/memory-dashboard");
  const file = (path) => join(dir, path);
  const rewrite = (path, change) => home.write(file(path), JSON.stringify(change(JSON.parse(home.read(file(path))))));
  return { home, app, dir, file, rewrite, status: () => home.json("plugin", "status").plugins[0] };
}

test("install adds one directory, twice over, and remove leaves nothing", () => {
  const { home, dir, status } = setUp();
  home.write(join(home.config, "settings.json"), "{}");
  const before = home.snapshot();
  expect(status()).toMatchObject({ dir, installed: false, status: "absent" });
  expect(home.run("plugin", "install", "--read-only").status).toBe(2);
  expect(home.run("plugin", "instal").status).toBe(2);

  expect(home.run("plugin", "install").status).toBe(0);
  expect(home.run("plugin", "install").status).toBe(0);
  expect(status()).toMatchObject({ installed: true, status: "current", stateDir: home.state });
  const outside = Object.entries(home.snapshot()).filter(([path]) => !home.path(path).startsWith(dir));
  expect(Object.fromEntries(outside)).toEqual(before);

  expect(home.run("plugin", "remove").stdout).toContain("Removed");
  expect(home.snapshot()).toEqual(before);
  expect(home.exists(dirname(dir))).toBe(false);
  expect(home.run("plugin", "remove")).toMatchObject({ status: 0, stdout: expect.stringContaining("No plugin") });
});

test("it runs once the package is gone, with the state directory that it recorded", async () => {
  const { home, app, file } = setUp();
  const npx = home.path("npx");
  fs.cpSync(dirname(BIN), npx, { recursive: true, filter: (path) => !path.endsWith("web") });
  spawnSync(process.execPath, [join(npx, "bin.cjs"), "plugin", "install"], { env: home.env });
  fs.rmSync(npx, { recursive: true });

  const { MEMORY_DASHBOARD_HOME: _, ...env } = home.env;
  const run = (args, input = "") => spawnSync(process.execPath, [file("run.cjs"), ...args], { env, input });
  run(["hook"], JSON.stringify({ hook_event_name: "SessionStart", cwd: app.dir }));
  await vi.waitFor(() => expect(home.exists(join(home.state, "history/places.json"))).toBe(true), 20_000);
  expect(JSON.parse(run(["review", app.dir, "--json"]).stdout)).toEqual({ decisions: [] });

  for (const lost of ["dist/hook", "dist"]) {
    fs.rmSync(file(lost), { recursive: true });
    expect(run(["hook"], "{}").status).toBe(0);
  }
});

test("status says why it needs an update, and install drops an older release's files", () => {
  const { home, file, rewrite, status } = setUp();
  home.run("plugin", "install");
  rewrite(".claude-plugin/plugin.json", (it) => ({ ...it, version: "10.0.0" }));
  expect(status().status).toBe("newer");
  rewrite(".claude-plugin/plugin.json", (it) => ({ ...it, version: "0.0.9" }));
  expect(home.run("plugin", "status").stdout).toMatch(/\(0\.0\.9\) is older than this dashboard.*plugin install/);
  home.write(file("old/gone.cjs"), "old");
  rewrite("installed.json", ({ version, data }) => {
    data.files["old/gone.cjs"] = [hash("sha256", "old")];
    return { version, data };
  });
  home.run("plugin", "install");
  expect(home.exists(file("old"))).toBe(false);
  expect(status().status).toBe("current");

  home.write(join(home.config, "settings.json"), '{"enabledPlugins":{"memory-dashboard@skills-dir":false}}');
  fs.rmSync(file("dist/main.cjs"));
  expect(status()).toMatchObject({
    status: "outdated",
    message: expect.stringContaining("dist/main.cjs is missing"),
    disabledBy: join(home.config, "settings.json"),
  });
  home.env.MEMORY_DASHBOARD_HOME = home.path("other-state");
  expect(status().message).toContain(`keeps history in ${home.state}`);
  home.write(join(home.state, "format.json"), '{"version":99,"data":{}}');
  expect(status().message).toContain("too old to write");
});

test.each(["SKILL.md", "hooks/hooks.json", "installed.json"])("the user's own %s stops it", (path) => {
  const { home, dir, file, status } = setUp();
  home.write(file(path), "Mine.\n");
  const before = home.snapshot(dir);
  expect(home.run("plugin", "install")).toMatchObject({ status: 2, stderr: expect.stringContaining(file(path)) });
  expect(status().status).toBe("blocked");
  home.run("plugin", "remove");
  expect(home.snapshot(dir)).toEqual(before);
});

test("what the user added, linked or edited outlives an update and a removal", () => {
  const { home, dir, file } = setUp();
  home.run("plugin", "install");
  home.write(file("dist/mine.txt"), "Mine.\n");
  home.write(file("skills/verify/SKILL.md"), "My wording.\n");
  const kept = /kept as (.*)\./.exec(home.run("plugin", "install").stderr)[1];
  expect(home.read(kept)).toBe("My wording.\n");

  fs.renameSync(file("hooks"), home.path("dotfiles"));
  fs.symlinkSync(home.path("dotfiles"), file("hooks"));
  home.write(file("run.cjs.0123abcd.tmp"), "Left by a killed install.");
  expect(home.run("plugin", "install").status).toBe(2);
  expect(home.run("plugin", "remove").stderr).toContain("what we did not install: dist, hooks");
  expect(fs.readdirSync(join(dir, "dist"))).toEqual(["mine.txt"]);
  expect(home.exists("dotfiles/hooks.json")).toBe(true);
});

test("a manifest that names a file outside the plugin is not acted on", () => {
  const { home, app, rewrite } = setUp();
  home.run("plugin", "install");
  const outside = `../..${app.file("MEMORY.md").slice(home.config.length)}`;
  rewrite("installed.json", ({ version, data }) => ({ version, data: { ...data, files: { [outside]: [] } } }));
  expect(home.run("plugin", "remove")).toMatchObject({ status: 2, stderr: expect.stringContaining("is damaged") });
  expect(home.exists(app.file("MEMORY.md"))).toBe(true);
});
