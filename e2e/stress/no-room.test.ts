import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { BIN, note } from "../support/home";
import { createHome } from "../support/vitest";

const FILES = { "MEMORY.md": "- [a](a.md)\n", "a.md": note("a"), "b.md": note("b") };
const MOUNT = 'mount -t tmpfs -o size=256k tmpfs "$1"';
/** In a mount namespace of its own: moves directory $1 to a small disk, fills that, runs the rest, and copies it back. */
const ON_FULL_DISK = `dir=$1; cp -a "$dir" "$dir.real" && ${MOUNT} && cp -a "$dir.real/." "$dir" && rm -r "$dir.real" || exit 9
  head -c 300000 /dev/zero > "$dir/fill" 2> /dev/null; shift; "$@"; status=$?
  rm "$dir/fill"; cp -a "$dir" "$dir.after"; umount "$dir"; rm -r "$dir"; mv "$dir.after" "$dir"; exit $status`;
const canMount = spawnSync("unshare", ["-rm", "sh", "-c", MOUNT, "sh", tmpdir()]).status === 0;
/** In a user namespace with no ids, not even root gets past a file's mode. */
const AS_USER = process.getuid?.() === 0 ? ["unshare", "-U"] : ["env"];

function expectRefusal(part, wrap, cause) {
  const home = createHome();
  const { memory, file } = home.project("shop", FILES);
  home.run("snapshot");
  home.write(file("c.md"), note("c"));
  const before = home.snapshot(memory);
  const [program, ...wrapper] = wrap(part === "memory" ? memory : home.state);
  const run = (...args) =>
    spawnSync(program, [...wrapper, process.execPath, BIN, ...args], { env: home.env, encoding: "utf8" });

  expect(run("check", "--fix")).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(run("list", "--usage")).toMatchObject({ status: 0, stdout: expect.stringContaining("About c") });
  expect(run("history").status).toBe(0);
  if (part === "state") expect(run("snapshot").stderr).toMatch(new RegExp(`^Could not write .*: ${cause}`));
  expect(home.snapshot(memory)).toEqual(before);
  return { home, file };
}

test.runIf(canMount).for(["memory", "state"])("a full disk under %s: a write says so, and looking works", (part) => {
  const onFullDisk = (dir) => ["unshare", "-rm", "sh", "-c", ON_FULL_DISK, "sh", dir];
  const { home, file } = expectRefusal(part, onFullDisk, "the disk is full");
  expect(home.run("check", "--fix").status).toBe(0);
  expect(home.read(file("MEMORY.md"))).toContain("c.md");
});

test.runIf(canMount)("a project behind a directory that we may not enter is unknown, not an orphan", () => {
  const home = createHome();
  home.project("closed/shop", FILES);
  fs.chmodSync(home.path("code/closed"), 0);
  onTestFinished(() => fs.chmodSync(home.path("code/closed"), 0o700));
  const [program, ...args] = [...AS_USER, process.execPath, BIN, "list", "--json"];
  const { folders } = JSON.parse(spawnSync(program, args, { env: home.env, encoding: "utf8" }).stdout);
  expect(folders).toMatchObject([{ project: { status: "unknown" } }]);
});

test.runIf(canMount).for(["memory", "state"])("read-only %s: a write says so, and looking works", (part) => {
  const readOnly = (dir) => {
    const closed = part === "state" ? `${dir}/lock` : dir;
    fs.chmodSync(closed, 0o500);
    onTestFinished(() => fs.chmodSync(closed, 0o700));
    return AS_USER;
  };
  expectRefusal(part, readOnly, "permission denied");
});
