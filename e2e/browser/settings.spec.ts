import { note } from "../support/home";
import { expect, test } from "../support/playwright";

test("settings take effect at once, refuse a bad number and outlast a reload", async ({ home, open, page }) => {
  const modified = new Date(Date.now() - 10 * 86_400_000).toISOString();
  home.project("app", { "MEMORY.md": "- [a](a.md)\n", "a.md": note("a", { type: "project", modified }) });
  const server = await open();
  await page.getByRole("link", { name: "Settings" }).click();
  const days = page.getByRole("spinbutton", { name: "Project" });
  await days.fill("0");
  await days.press("Enter");
  await expect(page.getByText("give a whole number of days")).toBeVisible();
  await expect(days).toHaveValue("30");
  await days.fill("5");
  await days.press("Enter");
  await expect.poll(async () => (await server.call("reviewStatus", {})).due).toBe(1);
  await page.getByRole("main").getByLabel("Theme").selectOption("Dark");
  await page.getByLabel("Single-key shortcuts").uncheck();

  await page.reload();
  await expect(days).toHaveValue("5");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByLabel("Single-key shortcuts")).not.toBeChecked();
});
