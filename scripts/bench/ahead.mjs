// Launches this build and the released one in turn, on the same home, and compares them.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../chromium.mjs";
import { generateHomes } from "./homes.mjs";
import { ROOT, startServer } from "./packed.mjs";
import { median, report } from "./report.mjs";

const RELEASED_COMMIT = "26b3039";
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 7);

/** The command that BENCH_RELEASED names, or else one built from git history and kept in .bench/. */
function releasedBin() {
  if (process.env.BENCH_RELEASED) return resolve(process.env.BENCH_RELEASED);
  const dir = join(ROOT, ".bench", RELEASED_COMMIT);
  if (!existsSync(join(dir, "dist", "web"))) {
    console.error(`Building ${RELEASED_COMMIT}…`);
    mkdirSync(dir, { recursive: true });
    const input = execFileSync("git", ["archive", RELEASED_COMMIT], { cwd: ROOT, maxBuffer: 2 ** 30 });
    execFileSync("tar", ["-x"], { cwd: dir, input });
    execSync("npm ci --ignore-scripts && node scripts/build.mjs", { cwd: dir, stdio: ["ignore", 2, 2] });
  }
  return join(dir, "dist", "bin.cjs");
}

/** From spawn until `reach` is done, on a first launch. */
async function timeLaunch(bin, env, reach) {
  rmSync(env.MEMORY_DASHBOARD_HOME, { recursive: true, force: true });
  const server = await startServer([bin, "--no-open", "--port", "0"], env);
  try {
    await reach(server);
    return server.elapsed();
  } finally {
    await server.stop();
  }
}

/** The browser is already open, with nothing cached. The time ends with the frame that lists the projects. */
async function timeToProjects(browser, bin, env) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  try {
    return await timeLaunch(bin, env, async ({ url }) => {
      await page.goto(url.href, { waitUntil: "commit" });
      await page.waitForFunction(() => document.querySelector('[aria-label="Memory folders"] a'));
    });
  } finally {
    await page.close();
  }
}

const timeToFindings = (bin, env) => timeLaunch(bin, env, (server) => server.get("/api/findings"));

export async function measureAhead({ bin, dir }) {
  const released = releasedBin();
  const { env } = (await generateHomes(dir, { ahead: [300, 35] })).ahead;
  const compare = async (what, target, time) => {
    const times = await median(ROUNDS, async () => {
      const before = await time(released);
      const now = await time(bin);
      return { before, now, ratio: now / before };
    });
    const medians = `${times.now.toFixed(0)} ms against ${times.before.toFixed(0)} ms`;
    report(`${what}, beside the released build (${medians})`, times.ratio, target, { unit: "×" });
  };

  await compare("Launch to all findings", 0.6, (command) => timeToFindings(command, env));
  const browser = await chromium.launch(launchOptions());
  try {
    await compare("Launch to projects on screen", 0.35, (command) => timeToProjects(browser, command, env));
  } finally {
    await browser.close();
  }
}
