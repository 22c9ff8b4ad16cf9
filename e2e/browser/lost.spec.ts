import fs from "node:fs";
import { expectAccessible } from "../support/accessibility";
import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";

function strand(home, path, files) {
  for (const [name, text] of Object.entries(files))
    home.write(`${home.slugDir(path)}/memory/${name}`, text, daysAgo(40));
}

test("reconnects a renamed project, settles a clash, and undoes it", async ({ home, page, open }) => {
  const shop = home.project("storefront", {
    "MEMORY.md": "- [Database](db.md) — SQLite\n",
    "db.md": note("db", { body: "Use SQLite." }),
  });
  home.write("code/storefront/src/cart.ts", "");
  const old = home.path("code/shop");
  strand(home, old, {
    "MEMORY.md": "- [Database](db.md) — Postgres\n- [Cart](cart.md) — rounding\n",
    "db.md": note("db", { body: "Use Postgres." }),
    "cart.md": note("cart", { body: `Rounding is in ${old}/src/cart.ts.` }),
  });
  const before = home.snapshot();
  await open("/lost");

  await page.getByRole("button", { name: /Project moved or gone.*Best match: .*storefront/ }).click();
  await expect(page.getByText("is readable and no longer holds it")).toBeVisible();
  await expect(page.getByText("- [Cart](cart.md) — rounding")).toBeVisible();
  await page.getByRole("button", { name: "Reconnect shop" }).click();
  await page.getByRole("button", { name: /storefront.*src\/cart\.ts/ }).click();
  const clash = page.getByRole("group", { name: "db.md differs" });
  await expect(clash).toContainText(/Use SQLite.*Arriving as db-merged\.md.*Use Postgres/s);
  await expect(page.getByRole("meter", { name: "Index lines" }).first()).toBeVisible();
  await expectAccessible(page, "a clash", "[role=dialog]");
  await clash.getByLabel("Keep the one arriving").check();
  await page.getByLabel(/Replace .* with the new path in 1 file/).check();
  await page.getByRole("button", { name: "Move memory" }).click();

  await expect(page.getByText("Nothing is lost")).toBeVisible();
  expect(home.read(shop.file("MEMORY.md"))).toBe("- [Database](db.md) — Postgres\n- [Cart](cart.md) — rounding\n");
  expect(home.read(shop.file("cart.md"))).toContain(`${shop.dir}/src/cart.ts`);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("button", { name: "Reconnect shop" })).toBeVisible();
  expect(home.snapshot()).toEqual(before);
});

test("copies an unknown project's memory to a directory picked by keyboard", async ({ home, page, open }) => {
  const { file } = home.project("website");
  const elsewhere = "/mnt/unplugged/blog";
  strand(home, elsewhere, { "a.md": note("a") });
  await open("/lost");

  await page.getByRole("button", { name: "Reconnect blog" }).click();
  await expect(page.getByRole("combobox", { name: "Project directory" })).toBeFocused();
  await page.keyboard.type("~/code/we");
  await expect(page.getByRole("option")).toHaveText([/website/]);
  for (const key of ["ArrowDown", "Enter", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("heading", { name: /^To .*website/ })).toBeFocused();
  await page.getByRole("button", { name: "Copy memory" }).click();

  await expect(page.getByRole("button", { name: "Undo" })).toBeVisible();
  expect([file("a.md"), `${home.slugDir(elsewhere)}/memory/a.md`].map(home.read)).toEqual([note("a"), note("a")]);
});

test("deletes in bulk after a zip, sparing the doubtful, the ignored and transcripts", async ({ home, page, open }) => {
  home.project("live");
  for (const name of ["one", "two", "kept"]) strand(home, home.path(`code/${name}`), { "a.md": note("a") });
  strand(home, "/mnt/unplugged/blog", { "a.md": note("a") });
  const transcript = home.write(`${home.slugDir(home.path("code/one"))}/talk.jsonl`, "{}\n", daysAgo(40));
  const before = home.snapshot();
  await open("/lost");

  await page.getByRole("button", { name: "Ignore kept" }).click();
  await expect(page.getByRole("button", { name: "Stop ignoring kept" })).toBeVisible();
  await page.getByLabel("Select all").click();
  await expect(page.getByLabel("Select two")).toBeChecked();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Delete selected" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download a zip first" }).click();
  expect(fs.readFileSync(await (await download).path(), "latin1")).toMatch(/^PK.*a\.md/s);
  await page.getByRole("button", { name: "Move to trash" }).click();

  // Without `includeHidden`, the open dialog would already count as hiding it.
  await expect(page.getByRole("heading", { name: "No longer loaded", includeHidden: true })).toBeHidden();
  const left = Object.keys(home.snapshot()).filter((path) => path.endsWith("a.md"));
  expect(left.map((path) => /-(\w+).memory/.exec(path)?.[1]).sort()).toEqual(["blog", "kept"]);
  expect(home.exists(transcript)).toBe(true);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("button", { name: "Reconnect two" })).toBeVisible();
  expect(home.snapshot()).toEqual(before);
});

test("the first run leads to restore, and a finding to its folder", async ({ home, page, open }) => {
  await open();
  await page.getByRole("link", { name: "Restore a backup" }).click();
  await expect(page).toHaveURL(/\/backup\?tab=restore$/);

  home.write(`${home.slugDir(home.path("gone"))}/memory/a.md`, "A.");
  await open();
  await page.getByRole("main").getByRole("link", { name: "Lost and found" }).first().click();
  await expect(page.getByRole("listitem", { name: "gone" }).getByText("How we know")).toBeVisible();
});

test("shares a live project's memory with a container, and ends that", async ({ home, page, open }) => {
  const shop = home.project("shop", { "MEMORY.md": "- [A](a.md)\n", "a.md": note("a") });
  const inContainer = `${home.slugDir("/workspaces/shop")}/memory`;
  strand(home, "/workspaces/shop", { "b.md": note("b") });
  await open();
  await page
    .getByRole("navigation")
    .getByRole("link", { name: /^code\/shop/ })
    .click();
  await page.getByRole("button", { name: "More for this project" }).click();
  await page.getByRole("menuitem", { name: "Share with another path" }).click();
  await expect(page.getByRole("combobox", { name: "Project directory" })).toBeFocused();
  await page.keyboard.type("/workspaces/shop");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("radio", { name: /^Share/ })).toBeChecked();
  await expect(page.getByRole("dialog")).toContainText("claude project purge");
  await expectAccessible(page, "a share", "[role=dialog]");
  await page.getByRole("button", { name: "Share memory" }).click();

  await expect(page.getByText("Nothing is lost")).toBeVisible();
  expect(fs.realpathSync(inContainer)).toBe(shop.memory);
  await page.getByRole("button", { name: "End sharing code/shop" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Apply" }).click();
  await expect(page.getByRole("button", { name: "Reconnect workspaces/shop" })).toBeVisible();
  expect(home.snapshot(inContainer)).toEqual(home.snapshot(shop.memory));
  expect(fs.lstatSync(inContainer).isDirectory()).toBe(true);
});
