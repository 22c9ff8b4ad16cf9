// Runs every *.check.mjs against the real Claude Code client.
// Usage: npm run test:client -- [--record] [NAME...]
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { CLIENT_VERSION } from "./version.mjs";

const here = import.meta.dirname;
const { values, positionals } = parseArgs({ options: { record: { type: "boolean" } }, allowPositionals: true });

function installClient(prefix) {
  const musl = process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}${musl ? "-musl" : ""}`;
  console.error(`Installing ${name}@${CLIENT_VERSION}`);
  const flags = ["--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, `${name}@${CLIENT_VERSION}`], { stdio: "inherit" });
  return join(prefix, "node_modules", name, "claude");
}

/** The words that start a command in a network of its own with loopback only; none where that is not allowed. */
function loopbackOnly() {
  const script = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  for (const flags of ["-n", "-rn"]) {
    if (spawnSync("unshare", [flags, ...script, "true"]).status === 0) return ["unshare", flags, ...script];
  }
  console.error("No network namespace is available here: the client is pointed at the mock, but not confined to it.");
  return [];
}

function chosenChecks() {
  const all = readdirSync(here).filter((file) => file.endsWith(".check.mjs"));
  const wanted = positionals.map((name) => `${name}.check.mjs`);
  const unknown = wanted.filter((file) => !all.includes(file));
  if (unknown.length > 0) throw new Error(`No ${unknown.join(", ")}. The checks are: ${all.join(", ")}`);
  return (wanted.length > 0 ? wanted : all).map((file) => join(here, file));
}

const scratch = mkdtempSync(join(tmpdir(), "memory-dashboard-client-"));
try {
  if (process.platform === "win32") throw new Error("The client checks need Linux, macOS or WSL.");
  const checks = chosenChecks();
  execFileSync(process.execPath, ["scripts/build.mjs", "--cli"], { cwd: join(here, "../.."), stdio: "inherit" });
  const CLIENT = process.env.CLIENT ? resolve(process.env.CLIENT) : installClient(scratch);
  const env = { ...process.env, CLIENT, RECORD_ANSWERS: values.record ? "1" : "" };
  const [command, ...args] = [...loopbackOnly(), process.execPath, "--test", "--test-reporter=spec", ...checks];
  process.exitCode = spawnSync(command, args, { env, stdio: "inherit" }).status ?? 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
