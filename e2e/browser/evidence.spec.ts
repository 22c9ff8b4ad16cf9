import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";
import { commit } from "../support/repository";

const SHIP = "export const shipTo = (address) => post(address);\n";
const BODY = "Sign with `signOrder()` before src/ship.ts sends it.";

test("a note's page marks what it cites, follows a new commit, and rewrites a moved path", async ({
  home,
  open,
  page,
}) => {
  const text = note("orders", { body: BODY, modified: daysAgo(50).toISOString() });
  const shop = home.project("shop", { "orders.md": text, "MEMORY.md": "- [Orders](orders.md) — sending one\n" });
  commit(home, shop.dir, 100, "Start", { "src/ship.ts": SHIP, "src/auth.ts": "export function signOrder() {}\n" });
  await open("/notes");
  await page.getByText("About orders").click();
  await expect(page.locator("[data-cited=present]")).toHaveText(["signOrder", "src/ship.ts"]);

  commit(home, shop.dir, 1, "Drop <b>signing</b>", { "src/auth.ts": null, "src/ship.ts": null, "lib/ship.ts": SHIP });
  await expect(page.locator("[data-cited=removed]")).toHaveText("signOrder");
  await expect(page.locator("[data-cited=moved]")).toHaveText("src/ship.ts");
  const removal = page.getByRole("region", { name: "What it cites" }).getByRole("listitem").first();
  await expect(removal).toContainText("Sign with signOrder() before src/ship.ts sends it.");
  await expect(removal).toContainText("Drop <b>signing</b>");

  await page.getByRole("button", { name: "Update the path" }).click();
  await expect.poll(() => home.read(shop.file("orders.md"))).toBe(text.replace("src/ship.ts", "lib/ship.ts"));
  await expect(page.locator("[data-cited=changed]")).toHaveText("lib/ship.ts");
});
