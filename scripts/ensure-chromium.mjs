// Gets a Chromium if there is none: Debian's when we are root there, else Playwright's own.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findChromium } from "./chromium.mjs";

const run = (command) =>
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
const isRootOnDebian = process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");

if (!findChromium() && !existsSync(chromium.executablePath())) {
  run(isRootOnDebian ? "apt-get update -qq && apt-get install -y -qq chromium" : "npx playwright install chromium");
}
