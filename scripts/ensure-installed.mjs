// Installs the dependencies in a fresh clone.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// npm writes this file last, so an interrupted install is done again.
if (!existsSync(new URL("../node_modules/.package-lock.json", import.meta.url))) {
  const options = { cwd: new URL("..", import.meta.url), stdio: ["ignore", 2, 2] };
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", options);
}
