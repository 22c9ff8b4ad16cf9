import fs from "node:fs";
import { note } from "../support/home";
import { expect, test } from "../support/playwright";
import { seed } from "../support/seed";

test("edits, renames and a renamed repository show with no reload", async ({ home, open, page }) => {
  const { shop } = seed(home);
  await open("/notes?type=project");
  await page.getByRole("link", { name: /launch/ }).click();
  home.write(shop.file("launch.md"), note("launch", { body: "Moved to autumn." }));
  await expect(page.getByRole("article")).toContainText("Moved to autumn.");
  fs.renameSync(shop.file("launch.md"), shop.file("later.md"));
  await expect(page.getByText("launch.md was moved")).toBeVisible();
  await expect(page.getByRole("link", { name: "Open later.md" })).toBeVisible();
  fs.renameSync(shop.dir, home.path("code/renamed"));
  await expect(page.getByRole("button", { name: "Lost 2" })).toBeVisible();
});

test("a tab outlives the server, and carries on once any tab has the new link", async ({
  home,
  open,
  page,
  context,
}) => {
  const { shop } = seed(home);
  const first = await open("/notes?type=user");
  await expect(page.getByText("Nothing matches these filters")).toBeVisible();
  await first.stop();
  await expect(page.getByText("The dashboard has stopped")).toBeVisible();
  home.write(shop.file("me.md"), note("while-away", { type: "user" }));
  const second = await home.serve("--port", new URL(first.origin).port);
  await expect(page.getByRole("heading", { name: "This tab needs a new link" })).toBeVisible();
  await (await context.newPage()).goto(second.url);
  await expect(page.getByRole("link", { name: /while-away/ })).toBeVisible();
});

test("twenty tabs share one stream, and another takes it over", async ({ home, open, page, context }) => {
  test.slow();
  const server = await open();
  await page.getByText("We looked in").waitFor();
  const tabs = [];
  while (tabs.length < 19) {
    tabs.push(await context.newPage());
    await tabs.at(-1).goto(server.origin);
  }
  await page.close();
  home.project("everywhere", { "MEMORY.md": "- a fact\n" });
  for (const tab of tabs) await expect(tab.getByRole("table")).toContainText("everywhere");
});
