import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser named by CHROMIUM, else one on PATH; undefined leaves the choice to Playwright. */
export const findChromium = () =>
  process.env.CHROMIUM ??
  NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name))).find(existsSync);

/** Playwright's launch options. */
export const launchOptions = () => ({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
