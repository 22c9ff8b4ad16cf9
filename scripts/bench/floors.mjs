import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, startServer } from "./packed.mjs";
import { median, timed } from "./report.mjs";

const READ_ALL = `
  const fs = require("fs"), root = process.argv[1], start = performance.now();
  for (const slug of fs.readdirSync(root)) {
    const dir = root + "/" + slug + "/memory/";
    for (const name of fs.readdirSync(dir)) fs.statSync(dir + name), fs.readFileSync(dir + name, "utf8");
  }
  console.log(performance.now() - start);`;

const EMPTY_APP = {
  "package.json": "{}",
  "next.config.mjs": `export default { turbopack: { root: ${JSON.stringify(ROOT)} }, experimental: { preloadEntriesOnStart: false } };`,
  "app/layout.js": "export default ({ children }) => <html><body>{children}</body></html>;",
  "app/page.js": "export default () => null;",
  "app/api/route.js": "export const GET = () => Response.json({});",
  "start.cjs": `
    process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(require("./.next/required-server-files.json").config);
    const app = require("next")({ dev: false, dir: __dirname }), ready = app.prepare();
    const server = require("http").createServer((...request) => ready.then(() => app.getRequestHandler()(...request)));
    server.listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));`,
};

function buildEmptyApp() {
  const dir = join(ROOT, ".bench", "empty-app");
  if (existsSync(join(dir, ".next", "BUILD_ID"))) return dir;
  for (const [name, text] of Object.entries(EMPTY_APP)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  execFileSync(process.execPath, [join(ROOT, "node_modules/next/dist/bin/next"), "build"], {
    cwd: dir,
    env,
    stdio: "pipe",
  });
  return dir;
}

/** `E`: an empty Next app, from spawn to its first answer. `R`: a stat and a read of every note, less Node's own start. */
export async function measureFloors({ env }) {
  const run = (...args) => execFileSync(process.execPath, args, { env, encoding: "utf8" });
  const emptyApp = buildEmptyApp();
  const empty = await median(7, async () => {
    const server = await startServer([join(emptyApp, "start.cjs")], { ...env, NODE_ENV: "production" });
    await server.get("/api");
    const result = { E: server.elapsed(), emptyRss: server.rssMb() };
    await server.stop();
    return result;
  });
  return {
    ...empty,
    node: await median(15, () => timed(() => run("-e", "0"))),
    R: await median(7, () => Number(run("-e", READ_ALL, join(env.CLAUDE_CONFIG_DIR, "projects")))),
  };
}
