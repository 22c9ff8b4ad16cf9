import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
/** A phone, and a 1280 by 800 window at 200%. */
const SMALL_WINDOWS = [
  { width: 390, height: 800 },
  { width: 640, height: 400 },
];

// There are no frames, so axe can skip the second page that it opens to merge them.
const axe = (page: Page, within: string) =>
  new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .include(within);

async function faultsOf(builder: AxeBuilder): Promise<string[]> {
  const { violations } = await builder.analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

/** Axe finds nothing in either theme. A theme changes only colours, so the second needs only their rules. */
export async function expectAccessible(page: Page, name = page.url(), within = "html"): Promise<void> {
  expect.soft(await faultsOf(axe(page, within).withTags(RULES)), `${name}, light`).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect.soft(await faultsOf(axe(page, within).withRules(COLOUR_RULES)), `${name}, dark`).toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
}

/** Runs in the page: what scrolls sideways or is cut off with no ellipsis. Tables and code may scroll. */
async function tooWide(): Promise<string[]> {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const boxes = [
    ...document.querySelectorAll("*:not(.table-scroll, .cm-scroller, .sr-only, .sr-only *, input, select)"),
  ];
  return boxes
    .filter((box) => {
      if (box.clientWidth <= 1 || box.scrollWidth <= box.clientWidth + 1) return false;
      const { overflowX, textOverflow } = getComputedStyle(box);
      return box === document.documentElement || (overflowX !== "visible" && textOverflow !== "ellipsis");
    })
    .map((box) => {
      const edge = box.getBoundingClientRect().right;
      const culprit = [...box.querySelectorAll("*")].findLast((part) => part.getBoundingClientRect().right > edge + 1);
      return (culprit ?? box).outerHTML.slice(0, 200);
    });
}

export async function expectToFit(page: Page, name: string): Promise<void> {
  const before = page.viewportSize();
  for (const size of SMALL_WINDOWS) {
    await page.setViewportSize(size);
    expect.soft(await page.evaluate(tooWide), `${name}, ${size.width} px wide`).toEqual([]);
  }
  if (before) await page.setViewportSize(before);
}
