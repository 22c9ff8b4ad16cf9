// Makes a fresh clone ready: installs the dependencies if they are absent, then builds what is out of date.
import "./ensure-installed.mjs";
import { execFileSync } from "node:child_process";

const options = { cwd: new URL("..", import.meta.url), stdio: ["ignore", 2, 2] };
execFileSync(process.execPath, ["scripts/build.mjs", "--if-stale"], options);
