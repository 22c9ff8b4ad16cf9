// A real hang: a FUSE mount that nobody serves, in a mount namespace of the test's own.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BIN, note } from "../support/home";
import { createHome } from "../support/vitest";

const MOUNT = 'exec 3<>/dev/fuse && mount -i -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0 hung "$0"';
const canMount = spawnSync("unshare", ["-rm", "sh", "-c", MOUNT, tmpdir()]).status === 0;
const mountTest = test.runIf(canMount);

/** A home with two projects on a drive that hangs, one of them through a link, and one project elsewhere. */
async function hungHome() {
  const home = createHome();
  home.project("shop", { "a.md": note("a") });
  const drive = home.path("code/my nas");
  const api = home.project("my nas/api", { "b.md": note("b") });
  const synced = home.project("synced");
  home.write(join(drive, "memory/c.md"), note("c"));
  fs.symlinkSync(join(drive, "memory"), synced.memory);
  fs.symlinkSync(api.dir, home.path("code/shortcut"));
  home.write(".claude/.claude.json", JSON.stringify({ projects: { [home.path("code/shortcut")]: {} } }));
  home.run("snapshot");

  const script = `${MOUNT} && echo && read line; umount -l "$0"; exec 3<&-; read line`;
  const keeper = spawn("unshare", ["-rm", "sh", "-c", script, drive]);
  onTestFinished(() => void keeper.kill("SIGKILL"));
  await once(keeper.stdout, "data");
  const inside = (...args) => [
    "-t",
    `${keeper.pid}`,
    "-U",
    "-m",
    "--preserve-credentials",
    process.execPath,
    BIN,
    ...args,
  ];
  const options = { env: home.env, encoding: "utf8", timeout: 20_000, killSignal: "SIGKILL" } as const;
  return {
    home,
    drive,
    run: (...args) => spawnSync("nsenter", inside(...args), options),
    start: (...args) => spawn("nsenter", inside(...args), { env: home.env }),
    recover: () => keeper.stdin.write("\n"),
  };
}

mountTest("list, backup and snapshot finish, name the mount, and take nothing on it for deleted", async () => {
  const { home, drive, run } = await hungHome();
  const list = run("list");
  expect(list.stdout).toMatch(/^api .*\(unknown\)$/m);
  expect(list.stdout).toContain("About a");
  expect(list.stdout).toContain("About b");
  expect(list.stderr).toContain(`${drive} is not answering`);

  const backup = JSON.parse(run("backup", home.path("all.zip"), "--json").stdout);
  expect(backup.files).toBe(2);
  expect(backup.warnings.join()).toContain(`${drive} is not answering`);
  expect(JSON.parse(run("snapshot", "--json").stdout)).toEqual({ recorded: 0 });
});

async function serve(start) {
  const child = start("--no-open", "--port", "0");
  onTestFinished(() => void child.kill("SIGKILL"));
  const url = new URL(String((await once(child.stdout, "data"))[0]).trim());
  const headers = { Authorization: `Bearer ${url.searchParams.get("token")}` };
  const statusOf = async (name) => {
    const { folders } = await (await fetch(`${url.origin}/api/folders`, { headers })).json();
    return folders.find((folder) => folder.name === name).project.status;
  };
  return { child, statusOf };
}

mountTest("the server answers, and Ctrl-C stops it", async () => {
  const { child, statusOf } = await serve((await hungHome()).start);
  expect([await statusOf("api"), await statusOf("shop")]).toEqual(["unknown", "present"]);
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([0, null]);
});

mountTest("the project is back once its drive is", async () => {
  const { start, recover } = await hungHome();
  const { statusOf } = await serve(start);
  expect(await statusOf("api")).toBe("unknown");
  recover();
  await expect.poll(() => statusOf("api"), { timeout: 20_000 }).toBe("present");
});
