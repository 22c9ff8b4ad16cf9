import { expectAccessible, expectToFit } from "../support/accessibility";
import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";
import { seed } from "../support/seed";

const tree = (page) => page.getByRole("list", { name: "Memory folders" });
const openProject = (page, name) => tree(page).getByRole("link", { name }).click();
const tab = (page, name) => page.getByRole("navigation", { name: "This project" }).getByRole("link", { name });
const card = (page, name) => page.getByRole("region", { name });
const facts = (count) => "- a fact\n".repeat(count);

/** Two sections of 20 notes, one note past the cut and one that nothing points to. */
function largeProject(home) {
  const names = (stem) => Array.from({ length: 20 }, (_, i) => `${stem}-${i}`);
  const entries = (stem) =>
    names(stem)
      .map((name) => `- [${name}](${name}.md)\n`)
      .join("");
  const all = [...names("pay"), ...names("ship"), "late", "stray"];
  return home.project("shop", {
    "MEMORY.md": `## Payments\n${entries("pay")}## Shipping\n${entries("ship")}## Log\n${facts(170)}- [Late](late.md)\n`,
    ...Object.fromEntries(all.map((name) => [`${name}.md`, note(name, { modified: "2024-01-01" })])),
    "pay-3.md": note("pay-3", { type: "feedback", body: "See [[ship-4]]." }),
  });
}

test("a project's home says what Claude knows there, and follows the disk", async ({ home, open, page }) => {
  const shop = largeProject(home);
  home.write(`${shop.dir}/CLAUDE.md`, "word ".repeat(4000));
  await open();
  await openProject(page, /^shop/);
  await expect(card(page, "What loads").getByRole("listitem")).toHaveText([/CLAUDE.md5,000/, /The memory index/]);
  await expect(card(page, "Waiting for you")).toContainText("the index is too long");
  await expect(card(page, "What fills the index")).toContainText(
    /214 of 200 lines.*14 entries never load.*Logpartly cut80%/,
  );
  await card(page, "Topics").getByRole("button", { name: "Shipping 20" }).click();
  await expect(page.getByRole("list", { name: "Shipping" }).getByRole("link")).toHaveCount(20);
  await expectAccessible(page);
  await expectToFit(page, "the home");

  home.write(shop.file("fresh.md"), note("fresh"));
  await card(page, "Changed lately")
    .getByRole("link", { name: /^fresh/ })
    .click();
  await expect(page.getByRole("article", { name: "fresh" })).toBeVisible();
  await page.getByRole("link", { name: "Close the reader" }).click();
  await expect(tab(page, "Notes")).toHaveAttribute("aria-current", "page");
});

test("the map draws links, sets lost notes apart and opens by keyboard", async ({ home, open, page }) => {
  largeProject(home);
  await open();
  await openProject(page, /^shop/);
  await tab(page, "Map").click();
  await expect(page.getByRole("list", { name: "Past the cut" }).getByRole("link")).toHaveText([/^late/]);
  await expect(page.getByRole("list", { name: "Unreachable" }).getByRole("link")).toHaveText([/^stray/]);
  await page.locator('[data-note="pay-3.md"]').hover();
  await expect(page.getByRole("article")).toContainText("links to 1 note, linked from 0");
  await expect(page.locator("[data-cross-links] path")).toHaveCount(1);

  await page.getByRole("button", { name: "Payments 20" }).press("Enter");
  await expectAccessible(page);
  await expectToFit(page, "the map");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("article", { name: "pay-0" })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("list", { name: "Index" }).getByRole("link")).toHaveCount(20);
  await page.locator('[data-note="ship-4.md"]').click();
  await expect(page.getByRole("article", { name: "ship-4" })).toBeVisible();
});

test("the index keeps its place on Back, and a cut that takes no entry is no alarm", async ({ home, open, page }) => {
  home.project("app", { "MEMORY.md": `${facts(199)}- [Last](last.md)\n## Later\n`, "last.md": note("last") });
  await open();
  await openProject(page, /^app/);
  await tab(page, "Index").click();
  const last = page.locator(".markdown").getByRole("link", { name: "Last" });
  for (let time = 0; time < 2; time++) {
    await last.click();
    await expect(page.getByRole("article", { name: "last" })).toBeVisible();
    await page.goBack();
    await expect(last).toBeInViewport();
  }
  await expect(page.getByText("Claude stops reading here")).toContainText("No entry is below it.");
  await expect(page.getByText("Claude stops reading here")).not.toHaveClass(/danger/);
  await tab(page, "What Claude loads here").click();
  await expect(page.getByRole("article")).toContainText("It is cut at line 201. ");
});

test("a tab clicked straight after a project is that project's", async ({ home, open, page }) => {
  seed(home);
  await open();
  await openProject(page, /^my_shop/);
  await openProject(page, /^diary/);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("diary");
  // In one task, so that the page cannot be drawn between the two clicks.
  const links = [tree(page).getByRole("link", { name: /^my_shop/ }), tab(page, "What Claude loads here")];
  const handles = await Promise.all(links.map((link) => link.elementHandle()));
  await page.evaluate((both) => both.map((link) => link.click()), handles);
  await expect(page.getByRole("article", { name: "What Claude loads here" })).toContainText("Prices are in cents");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("my_shop");
});

test("a repository whose memory is all its agents' has a row and a home", async ({ home, open, page }) => {
  const { dir } = home.project("crew");
  for (const name of ["critic", "tester"]) {
    home.write(`${dir}/.claude/agents/${name}.md`, `---\nname: ${name}\ndescription: Helps\nmemory: project\n---\n`);
    home.write(`${dir}/.claude/agent-memory/${name}/MEMORY.md`, facts(210));
  }
  await open();
  const table = page.getByRole("table");
  await expect(table.getByRole("row", { name: /crew/ })).toContainText(/2 agents.*2 indexes overflow.*2 errors/);
  await expect(tree(page).getByRole("link")).toHaveText([/^crew/]);
  await table.getByRole("link", { name: "crew" }).click();
  await expect(tree(page).getByRole("link")).toHaveText([/^crew/, /^critic/, /^tester/]);
  await expect(card(page, "Agents").getByRole("listitem").first()).toContainText(
    /critic.*10 entries never load.*1 error/,
  );
  await expectAccessible(page);
  await card(page, "Agents").getByRole("link", { name: "tester" }).click();
  await expect(card(page, "What loads")).toContainText("The index of tester");
});

test("the sidebar folds dormant and lost projects, keeps pins and tells namesakes apart", async ({
  home,
  open,
  page,
}) => {
  for (const name of ["work/api", "play/api", ..."abcdef"]) home.project(name, { "MEMORY.md": `- in ${name}\n` });
  home.write(home.project("sleepy").file("MEMORY.md"), facts(1), daysAgo(100));
  home.write(`${home.slugDir(home.path("code/gone"))}/memory/MEMORY.md`, facts(1));
  await open();
  const links = tree(page).getByRole("link");
  await expect(links).toHaveText(["a", "play/api", "work/api", ..."bcdef"]);
  await tree(page).getByRole("button", { name: "Lost 1" }).click();
  await expect(links.last()).toHaveText("gone");
  await tree(page).getByRole("button", { name: "Dormant 1" }).click();
  await tree(page).getByRole("button", { name: "Pin sleepy" }).click();
  await page.reload();
  await expect(links.first()).toHaveText("sleepy");
  await tree(page).getByRole("button", { name: "Unpin sleepy" }).click();
  await expect(links).toHaveCount(8);

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("work/api");
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle("work/api · Memory");
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await page.getByRole("link", { name: "By age" }).click();
  await expect(page.getByRole("main").getByText("play/api").first()).toBeAttached();
});
