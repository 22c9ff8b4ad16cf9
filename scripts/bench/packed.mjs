import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "rolldown";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export function installPacked(dir) {
  const into = join(dir, "packed");
  mkdirSync(into);
  execSync(`npm pack --silent --pack-destination "${into}"`, { cwd: ROOT, stdio: "pipe" });
  const [tarball] = readdirSync(into);
  execFileSync("tar", ["-xzf", tarball], { cwd: into });
  return { bin: join(into, "package", "dist", "bin.cjs"), tarballBytes: statSync(join(into, tarball)).size };
}

/** Imports modules of lib/ from this plain-JavaScript script. */
export async function importSource(dir, name, modules) {
  const input = join(dir, `${name}.mjs`);
  const file = join(dir, `${name}.cjs`);
  writeFileSync(input, modules.map((module) => `export * from ${JSON.stringify(join(ROOT, "lib", module))};`).join(""));
  await build({ input, cwd: ROOT, platform: "node", logLevel: "silent", output: { file, format: "cjs" } });
  return (await import(pathToFileURL(file))).default;
}

/** Starts a server that prints its address, and resolves once it has. */
export async function startServer(args, env) {
  const start = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "ignore"] });
  const url = new URL(String((await once(child.stdout, "data"))[0]).split("\n")[0]);
  const headers = { Authorization: `Bearer ${url.searchParams.get("token")}` };
  const proc = (name) => readFileSync(`/proc/${child.pid}/${name}`, "utf8");
  const cpuMs = () =>
    proc("stat")
      .split(") ")[1]
      .split(" ")
      .slice(11, 13)
      .reduce((sum, ticks) => sum + ticks * 10, 0);
  /** What a preloaded script prints when it is signalled. */
  const ask = async () => child.kill("SIGUSR2") && String((await once(child.stdout, "data"))[0]);
  return {
    url,
    cpuMs,
    elapsed: () => performance.now() - start,
    rssMb: () => Number(/VmRSS:\s+(\d+)/.exec(proc("status"))[1]) / 1024,
    peakMb: () => Number(/VmHWM:\s+(\d+)/.exec(proc("status"))[1]) / 1024,
    ask,
    /** Needs `report-heap.cjs` preloaded. */
    liveHeapMb: async () => Number(await ask()) / 2 ** 20,
    get: (path) =>
      new Promise((resolve, reject) =>
        get(url.origin + path, { headers }, (response) => {
          if (response.statusCode !== 200) reject(new Error(`${path} answered ${response.statusCode}`));
          response.resume().on("end", resolve);
        }).on("error", reject),
      ),
    post: async (path, body) =>
      (await fetch(`${url.origin}/api/ui/${path}`, { method: "POST", headers, body: JSON.stringify(body) })).json(),
    /** Waits for the background work to end. */
    async settle() {
      for (let last = -100, tries = 0; cpuMs() - last > 20 && tries < 120; tries++) {
        last = cpuMs();
        await sleep(1000);
      }
    },
    stop: () => child.kill("SIGKILL") && once(child, "close"),
  };
}
