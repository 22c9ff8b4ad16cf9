import { defineConfig } from "@playwright/test";
import { launchOptions } from "../scripts/chromium.mjs";

// West of UTC, where a date read as midnight in UTC shows a day early. The servers that the tests start inherit it.
process.env.TZ = "America/Los_Angeles";

export default defineConfig({
  testMatch: "**/*.spec.ts",
  outputDir: "../test-results",
  fullyParallel: true,
  workers: Number(process.env.WORKERS ?? 2),
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    locale: "en-GB",
    timezoneId: process.env.TZ,
    actionTimeout: 20_000,
    launchOptions: launchOptions(),
  },
});
