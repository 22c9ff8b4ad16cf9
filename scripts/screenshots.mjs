// Redraws docs/images from the demo home.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const server = spawn(process.execPath, ["dist/bin.cjs", "--demo", "--no-open", "--port", "0"], {
  env: {},
  stdio: ["ignore", "pipe", "inherit"],
});
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
  const go = (name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
  const shoot = async (name) => {
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1500);
    await page.screenshot({ path: `docs/images/${name}.png` });
  };
  await page.goto(String((await once(server.stdout, "data"))[0]).trim());
  await page.getByRole("heading", { name: "Needs attention" }).waitFor();
  await shoot("overview");

  await go("All notes");
  await page.getByRole("button", { name: "doubted" }).waitFor();
  await page.getByRole("button", { name: "Doubts" }).click();
  await shoot("notes");

  await go("Timeline");
  await shoot("timeline");

  await go(/^kiln-log/);
  await page.getByRole("heading", { name: "What fills the index" }).waitFor();
  await shoot("project");

  await go(/^Review/);
  await shoot("review");
} finally {
  await browser.close();
  server.kill();
}
