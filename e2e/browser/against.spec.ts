import { expectAccessible } from "../support/accessibility";
import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";

const rule = (name, body, modified = "2024-03-01") => note(name, { type: "feedback", body, modified });
const button = (scope, name) => scope.getByRole("button", { name, exact: true });

test("two facts that contradict are shown line by line, and either can be kept", async ({ home, open, page }) => {
  const index = "- Indent with tabs, not spaces\n- Prices are in cents\n- Indent with spaces, not tabs\n";
  const { file } = home.project("shop", { "MEMORY.md": index });
  await open();
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(page.getByRole("dialog").locator("pre")).toHaveText([/tabs, not spaces$/, /spaces, not tabs$/]);
  await expectAccessible(page, "contradiction");
  await button(page.getByRole("dialog").getByRole("region").last(), "Keep this, remove line 1").click();
  await button(page, "Apply").click();
  await expect(page.getByText("Nothing needs your attention.")).toBeVisible();
  expect(home.read(file("MEMORY.md"))).toBe("- Prices are in cents\n- Indent with spaces, not tabs\n");
});

test("a note that contradicts an instruction is the newer, has it beside it, and can be edited", async ({
  home,
  open,
  page,
}) => {
  const { dir, file } = home.project("shop", {
    "MEMORY.md": "- [Exports](exports.md) — module style\n",
    "exports.md": rule("exports", "Always use default exports.", daysAgo(1).toISOString()),
  });
  home.write(`${dir}/CLAUDE.md`, "# Rules\n\n- Never use default exports\n", daysAgo(90));
  await open();
  await page.getByRole("button", { name: "Compare" }).click();
  const side = page.getByRole("region", { name: file("exports.md") });
  await expect(side.getByText("Newer")).toBeVisible();
  await side.getByRole("link", { name: "Edit" }).click();
  await expect(page.getByRole("textbox", { name: "Rule", exact: true })).toHaveValue("Always use default exports.");
  await button(page, "Close").click();
  const related = page.getByRole("region", { name: "Related" });
  await expect(related).toContainText("May contradict");
  await related.getByRole("link", { name: "CLAUDE.md, line 3" }).click();
  await expect(page.getByRole("heading", { name: "CLAUDE.md" })).toBeVisible();
});

test("saving a changed rule asks about the entry that still has the old one", async ({ home, page }) => {
  const shop = home.project("shop", {
    "MEMORY.md": "- [Installs](installs.md) — use pnpm\n",
    "installs.md": rule("installs", "Use pnpm."),
  });
  const server = await home.serve();
  const folderId = await server.folderId(shop.memory);
  await page.goto(`${server.origin}/project?folder=${folderId}&note=installs.md&edit=1&token=${server.token}`);
  const field = page.getByRole("textbox", { name: "Rule", exact: true });
  await field.fill("Use bun.");
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("dialog")).toContainText("Installs — use pnpm");
  await expectAccessible(page, "entry question");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();
  expect(home.read(shop.file("MEMORY.md"))).toBe("- [Installs](installs.md) — Use bun.\n");

  await field.fill("Never use bun.");
  await page.keyboard.press("Control+s");
  await button(page, "Keep the entry").click();
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();
  await button(page, "Close").click();
  await expect(page.getByRole("region", { name: "Findings in this file" })).toContainText("Its entry says");
});
