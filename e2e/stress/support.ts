import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { BIN } from "../support/home";

/** Numbers from 0 up to 1, the same in every run unless STRESS_SEED differs. */
export function seeded() {
  let state = Number(process.env.STRESS_SEED ?? 1);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

export const filesUnder = (dir) =>
  fs
    .readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** A command that runs beside the test. */
export function startCommand(home, ...args) {
  const child = spawn(process.execPath, [BIN, ...args], { env: home.env, cwd: home.dir, stdio: "ignore" });
  return { child, exited: once(child, "close") };
}

/** Runs this script in each process of the product before the product itself. */
export function preload(home, script) {
  home.env.NODE_OPTIONS = `--require ${JSON.stringify(home.write("preload.cjs", script))}`;
}

/** Reads a file through the public route and saves it with a line added. */
export async function append(server, folderId, path, line) {
  const route = `/api/folders/${folderId}/files/${encodeURIComponent(path)}`;
  const read = await server.request("GET", route);
  if (read.status !== 200) return read;
  return server.request("PUT", route, { text: `${read.body.text}${line}\n`, version: read.body.version });
}
