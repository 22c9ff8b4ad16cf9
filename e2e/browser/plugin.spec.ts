import { join } from "node:path";
import { expect, test } from "../support/playwright";

test("one button installs the plugin, updates it and removes it", async ({ home, open, page }) => {
  home.project("app", { "MEMORY.md": "- A fact\n" });
  const dir = join(home.config, "skills/memory-dashboard");
  await open();
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Install the plugin" }).click();
  await expect(page.getByText("is installed and up to date")).toBeVisible();
  expect(home.json("plugin", "status").plugins[0].status).toBe("current");

  home.write(join(dir, ".claude-plugin/plugin.json"), '{ "version": "0.0.1" }');
  await page.reload();
  await expect(page.getByText("(0.0.1) is older than this dashboard")).toBeVisible();
  await page.getByRole("button", { name: "Update the plugin" }).click();
  await expect(page.getByText("had been edited")).toBeVisible();
  await page.getByRole("button", { name: "Remove the plugin" }).click();
  await expect(page.getByText("The plugin is not installed.")).toBeVisible();
  expect(home.exists(dir)).toBe(false);
});
