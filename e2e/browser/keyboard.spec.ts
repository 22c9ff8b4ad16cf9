import { expect, test } from "../support/playwright";
import { seed } from "../support/seed";

test("the focus follows a link into the page and the reader, and comes back", async ({ home, open, page }) => {
  seed(home);
  await open();
  await page
    .getByRole("navigation", { name: "Main" })
    .getByRole("link", { name: /my_shop/ })
    .press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
  await page.getByRole("navigation", { name: "This project" }).getByRole("link", { name: "Notes" }).press("Enter");
  const row = page.getByRole("table", { name: "Notes", exact: true }).getByRole("link", { name: /launch/ });
  await row.press("Enter");
  await expect(page.getByRole("article", { name: "launch" })).toBeFocused();

  const more = page.getByRole("button", { name: "More actions" });
  await more.press("Enter");
  await page.getByRole("menuitem", { name: "Rename…" }).press("Enter");
  await expect(page.getByRole("dialog").locator(":focus")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(more).toBeFocused();

  await page.setViewportSize({ width: 390, height: 800 });
  await page.getByRole("link", { name: "Back to the list" }).press("Enter");
  await expect(page.locator("[data-pane]:focus-within")).toContainText("no-mocks");
  await row.press("Enter");
  await expect(page.getByRole("article", { name: "launch" })).toBeFocused();
});

test("a narrow window leads from a project to its cut", async ({ home, open, page }) => {
  seed(home);
  await page.setViewportSize({ width: 390, height: 800 });
  await open();
  await page.getByRole("table").getByRole("link", { name: "diary" }).press("Enter");
  await page.getByRole("link", { name: /15 entries never load/ }).press("Enter");
  await expect(page.getByText("Claude stops reading here")).toBeInViewport();
});

test("among many projects, the open one is in view and the table keeps its length", async ({ home, open, page }) => {
  for (let i = 1; i <= 60; i++) home.project(`app-${i}`, { "MEMORY.md": "- a fact\n" });
  await open("/?sort=name");
  await page.getByRole("button", { name: "Show all 60" }).press("Enter");
  await expect(page.locator(":focus")).toHaveText(/^app-41/);
  await page.getByRole("table").getByRole("link", { name: "app-60" }).press("Enter");
  await expect(page.getByRole("list", { name: "Memory folders" }).locator("[aria-current]")).toBeInViewport();
  await page.goBack();
  await expect(page.getByRole("table").getByRole("link")).toHaveCount(60);
});

test("reduced motion stills a transition", async ({ open, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open();
  const heading = page.getByRole("heading", { name: "Overview" });
  await heading.evaluate((element) => element.classList.add("transition-[width]"));
  await expect(heading).toHaveCSS("transition-duration", "0s");
});
