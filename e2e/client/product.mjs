import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const bin = join(import.meta.dirname, "../../dist/bin.cjs");

/** Runs a command of the built product in a world and returns its JSON. */
export async function command(world, args, env) {
  const options = { cwd: world.root, env: { ...world.env, ...env } };
  const [program, ...start] = [...(world.launcher ?? []), process.execPath, bin];
  const { stdout } = await promisify(execFile)(program, [...start, ...args, "--json"], options);
  return JSON.parse(stdout);
}

/** Starts the built server in a world. `api` fails on any answer but a success. */
export async function serve(world) {
  const child = spawn(process.execPath, [bin, "--port", "0", "--no-open"], {
    cwd: world.root,
    env: world.env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = () => {
    child.kill();
    return exited;
  };
  for await (const line of createInterface(child.stdout)) {
    const [, origin, token] = /(http:\S+)\/\?token=([\w-]+)/.exec(line) ?? [];
    if (!origin) continue;
    const api = async (method, route, body) => {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const response = await fetch(origin + route, { method, headers, body: body && JSON.stringify(body) });
      if (!response.ok) throw new Error(`${method} ${route}: ${response.status} ${await response.text()}`);
      return response.json();
    };
    return { api, stop };
  }
  throw new Error("The server ended before it printed its address.");
}
