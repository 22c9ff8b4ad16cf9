import fs from "node:fs";
import { note } from "../support/home";
import { expect, test } from "../support/playwright";
import { RACED, race } from "./racing";

test("after a race of writers both tabs equal the disk, and no save is lost", async ({ home, open, page, context }) => {
  const shop = home.project("shop", Object.fromEntries(RACED.map((path) => [path, note(path)])));
  const server = await open("/notes");
  await page.getByRole("link", { name: /a\.md/ }).first().waitFor();
  const other = await context.newPage();
  await other.goto(`${server.origin}/notes`);

  const { saved, lost, refusals } = await race(home, shop, server, Number(process.env.STRESS_ROUNDS ?? 60));
  expect(saved.length).toBeGreaterThan(5);
  expect(lost).toEqual([]);
  expect(["conflict", "not-found"]).toEqual(expect.arrayContaining(refusals));

  const paths = fs.readdirSync(shop.memory).filter((path) => path !== "MEMORY.md");
  const onDisk = paths.map((path) => `${path} ${/^name: (.*)/m.exec(home.read(shop.file(path)))[1]}`).sort();
  for (const tab of [page, other]) {
    await tab.bringToFront();
    const rows = () =>
      tab.locator('main a[href*="note="]').evaluateAll((links) =>
        links.map((link) => {
          const name = /theirs-\d+x|[a-d]\.md/.exec(link.textContent)?.[0];
          return `${new URL(link.href).searchParams.get("note")} ${name}`;
        }),
      );
    await expect.poll(async () => (await rows()).sort()).toEqual(onDisk);
  }
});
