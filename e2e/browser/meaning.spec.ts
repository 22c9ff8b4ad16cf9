import fs from "node:fs";
import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";

const NESTED = "- On staging:\n  - [A](a.md) — reset freely\n- On production:\n  - [B](b.md) — never reset\n";

test("deleting a parent in a review asks about its children, and U keeps a later line", async ({
  home,
  page,
  open,
}) => {
  const app = home.project("app", { "a.md": note("a"), "b.md": note("b") });
  home.write(app.file("MEMORY.md"), NESTED.replace("production:", "production (2020-01-01):"), daysAgo(400));
  const index = home.read(app.file("MEMORY.md"));
  await open("/");
  await page.getByRole("link", { name: "Review" }).first().click();
  await page.getByRole("link", { name: "By age" }).click();
  await expect(page.getByRole("heading", { name: /(?:is|are) due/ })).toBeVisible();
  await page.keyboard.press("s");
  await expect(page.getByRole("article", { name: /On production/ })).toBeVisible();
  await page.keyboard.press("d");
  const apply = page.getByRole("button", { name: "Apply" });
  await expect(apply).toBeDisabled();
  await page.getByLabel("Also remove the 1 line under it").check();
  await apply.click();
  await expect.poll(() => home.read(app.file("MEMORY.md"))).toBe("- On staging:\n  - [A](a.md) — reset freely\n");

  fs.appendFileSync(app.file("MEMORY.md"), "- later\n");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByText(/^Delete “On production/).first()).toBeVisible();
  await page.keyboard.press("u");
  await expect.poll(() => home.read(app.file("MEMORY.md"))).toBe(`${index}- later\n`);
});

test("a whole folder comes back from the trash", async ({ home, page, open }) => {
  const app = home.project("app", { "MEMORY.md": NESTED, "a.md": note("a"), "b.md": note("b") });
  home.run("snapshot");
  const before = home.snapshot(app.memory);
  fs.rmSync(app.memory, { recursive: true });
  await open("/");
  await page
    .getByRole("link", { name: /^Activity/ })
    .first()
    .click();
  await page.getByRole("link", { name: "Trash" }).click();
  await expect(page.getByText("3 files of app are in the trash.")).toBeVisible();
  await page.getByRole("button", { name: "Restore the folder" }).click();
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("The trash is empty")).toBeVisible();
  expect(home.snapshot(app.memory)).toEqual(before);
});
