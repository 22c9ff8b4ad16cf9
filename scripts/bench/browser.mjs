import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "../chromium.mjs";
import { startServer } from "./packed.mjs";
import { median, report } from "./report.mjs";

const RUNS = 9;

/** In the page: clicks the nth match of `click` or presses `key`, and times the frame in which `watch` has new text. */
const timeAction = ({ click, nth, key, watch }) =>
  new Promise((resolve) => {
    const read = () => document.querySelector(watch)?.textContent;
    const before = read();
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (!read() || read() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    else if (click) document.querySelectorAll(click)[nth].click();
  });

export async function measureBrowser({ bin, homes: { large } }) {
  const server = await startServer([bin, "--no-open", "--port", "0"], large.env);
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(server.url.href);
    await page.getByRole("table").waitFor();
    const html = await (await fetch(server.url.origin)).text();
    const scripts = [...html.matchAll(/<script src="([^"]+)"(?![^>]*noModule)/g)].map(
      ([, path]) => server.url.origin + path,
    );
    const sizes = await Promise.all(scripts.map(async (url) => gzipSync(await (await fetch(url)).text()).length));
    report("Script on the overview's first load, gzipped", sizes.reduce((sum, size) => sum + size) / 1024, 200, {
      unit: "KB",
    });

    const act = async (what, action) => {
      await server.settle();
      const ms = await median(RUNS, async (run) => {
        await page.waitForTimeout(300);
        return page.evaluate(timeAction, action(run));
      });
      report(what, ms, 100);
    };
    const text = "article .markdown";
    const lastCard = '[aria-label="Changed lately"]';
    await act("Open a project", (nth) => ({ click: '[aria-label="Memory folders"] a', nth, watch: lastCard }));
    await page.getByRole("navigation", { name: "This project" }).getByRole("link", { name: "Notes" }).click();
    await page.getByRole("table", { name: "Notes" }).waitFor();
    await act("Open a note", (nth) => ({ click: '[aria-label="Notes"] a', nth, watch: text }));

    const open = large.notes.find(({ file }) => file.endsWith(`/${new URL(page.url()).searchParams.get("note")}`));
    const changed = await median(RUNS, async (run) => {
      await page.waitForTimeout(1000);
      const shown = page.evaluate(timeAction, { watch: text });
      await page.evaluate(() => 0);
      writeFileSync(open.file, open.text.replace("\n---\n\n", `\n---\n\nChange ${run}. `));
      return shown;
    });
    report("A change on disk to the screen", changed, 300);

    await page.getByRole("link", { name: "All notes" }).click();
    await page.getByRole("heading", { name: "All notes" }).waitFor();
    await act("Apply a filter to all notes", (run) => ({
      click: 'fieldset[aria-label="Type"] button',
      nth: (run >> 1) % 4,
      watch: '[aria-label="Layout"] + [role=status]',
    }));

    await page.getByRole("link", { name: "Review", exact: true }).click();
    await page.getByRole("link", { name: "By age" }).click();
    await page
      .getByRole("button", { name: /^Review 20/ })
      .first()
      .click();
    await page.locator("main .markdown").first().waitFor();
    await act("Next review card", () => ({ key: "k", watch: "main .markdown" }));
  } finally {
    await browser.close();
    await server.stop();
  }
}
