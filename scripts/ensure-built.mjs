// Makes a fresh clone ready: installs the dependencies if they are absent, then builds what is out of date.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const options = { cwd: new URL("..", import.meta.url), stdio: ["ignore", 2, 2] };
if (!existsSync(new URL("../node_modules/next", import.meta.url))) {
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", options);
}
execSync("node scripts/build.mjs --if-stale", options);
