import { rmSync } from "node:fs";
import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";
import { seed } from "../support/seed";

const table = (page) => page.getByRole("table", { name: "Notes", exact: true });
const rows = (page) => table(page).getByRole("link");
const go = (page, name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
const layout = (page, name) => page.getByRole("navigation", { name: "Layout" }).getByRole("link", { name }).click();
const act = (page, name) =>
  page.getByRole("region", { name: "Selection" }).getByRole("button", { name, exact: true }).click();

test("the table is dense, sorts, groups, starts a new list at its top, and has a reader only for a chosen row", async ({
  home,
  open,
  page,
}) => {
  seed(home);
  await page.setViewportSize({ width: 1440, height: 760 });
  await open();
  await go(page, "All notes");
  await expect(rows(page).nth(19)).toBeInViewport();
  await expect(page.getByRole("article")).toHaveCount(0);

  await table(page).hover();
  await page.mouse.wheel(0, 3000);
  await expect(rows(page).first()).not.toHaveText(/fact number 1\b/);
  await table(page).getByRole("button", { name: "Age" }).click();
  await expect(rows(page).first()).toHaveText(/no-mocks/);
  await expect(rows(page).first()).toBeInViewport();
  await table(page).getByRole("button", { name: "Reach" }).click();
  await expect(table(page).getByRole("row").nth(1)).toContainText(
    /stray.*my_shop.*decision.*Nothing points to it.*61 B/,
  );

  await page.getByLabel("Group").selectOption("type");
  await expect(rows(page).first()).toHaveText(/no-mocks/);
  await table(page).getByRole("button", { name: "feedback 1" }).click();
  await expect(rows(page).first()).toHaveText(/late/);

  await rows(page).filter({ hasText: "launch" }).click();
  await expect(page.getByRole("article", { name: "launch" })).toBeFocused();
  await page.keyboard.press("j");
  await expect(page.getByRole("article")).toContainText("5433");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("article")).toHaveCount(0);
  await expect(table(page).getByRole("button", { name: "Size" })).toBeVisible();
});

test("filters combine, count, live in the address, and say when their project has gone", async ({
  home,
  open,
  page,
}) => {
  const { shop } = seed(home);
  await open("/notes?from=1e20");
  await page.getByRole("button", { name: "project 2" }).click();
  await expect(rows(page)).toHaveText([/late/, /launch/]);
  await page.getByLabel("Whether Claude can reach it").selectOption("past-cut");
  await expect(rows(page)).toHaveText([/late/]);
  await page.getByLabel("Project", { exact: true }).selectOption({ label: "my_shop" });
  await expect(page.getByText("Nothing matches these filters")).toBeVisible();
  await page.getByRole("button", { name: "Show all" }).click();
  await page.getByLabel("Age", { exact: true }).selectOption("90-");
  await page.getByLabel("Project", { exact: true }).selectOption({ label: "my_shop" });
  await page.reload();
  await expect(rows(page)).toHaveText([/local-postgres/, /no-mocks/]);

  rmSync(home.slugDir(shop.dir), { recursive: true });
  await expect(page.getByText("This project’s memory is no longer here")).toBeVisible();
  await expect(page.getByLabel("Project", { exact: true }).locator(":checked")).toHaveText("A project that is gone");
});

test("one selection outlasts a change of layout, and merges notes with their links, twice over", async ({
  home,
  open,
  page,
}) => {
  const rule = (name, body) => note(name, { type: "feedback", description: "Package manager", body });
  const shop = home.project("shop", {
    "MEMORY.md": "- [A](a.md) — pnpm\n- [B](b.md) — pnpm\n- [C](c.md) — pnpm\n- [Setup](setup.md) — first steps\n",
    "a.md": rule("alpha", "Install with pnpm."),
    "b.md": rule("beta", "Commit the lock file. See [the cache](c.md)."),
    "c.md": rule("gamma", "The store is cached by the build. See [locks](b.md)."),
    "setup.md": note("setup", { body: "Read [[gamma]] first." }),
  });
  home.project("blog", { "d.md": rule("delta", "Write in the first person.") });
  const before = home.snapshot();
  await open();
  await go(page, "All notes");
  await page.getByRole("button", { name: "feedback 4" }).click();
  await page.getByRole("checkbox", { name: "Select all" }).check();
  await act(page, "Merge");
  await expect(page.getByRole("dialog")).toContainText("These notes are in different projects.");
  await page.keyboard.press("Escape");
  await page.getByRole("checkbox", { name: "Select delta" }).uncheck();
  await layout(page, "Rules");
  await expect(page.getByRole("checkbox", { name: "Select beta" })).toBeChecked();

  for (const round of [1, 2]) {
    await act(page, "Merge");
    await page.getByRole("radio", { name: /alpha/ }).check();
    await page.getByRole("button", { name: "Show the merge" }).click();
    await page.getByRole("button", { name: "Apply" }).click();
    await expect(page.getByRole("checkbox", { name: "Select beta" })).toHaveCount(0);
    expect(home.read(shop.file("a.md"))).toMatch(/Install with pnpm.*Commit the lock file.*The store is cached/s);
    expect(home.read(shop.file("a.md"))).not.toMatch(/[bc]\.md/);
    expect(home.read(shop.file("setup.md"))).toContain("[[alpha]]");
    expect(home.read(shop.file("MEMORY.md"))).toBe("- [A](a.md) — pnpm\n- [Setup](setup.md) — first steps\n");
    await page.getByRole("button", { name: "Undo" }).click();
    await page.getByRole("checkbox", { name: "Select alpha" }).check();
    await page.getByRole("checkbox", { name: "Select gamma" }).click({ modifiers: ["Shift"] });
    expect(home.snapshot(), `round ${round}`).toEqual(before);
  }
});

test("the timeline puts the stalest project first, marks doubts, and lists or opens by key and by pointer", async ({
  home,
  open,
  page,
}) => {
  const dated = (name, days, body = `About ${name}.`) =>
    note(name, { body, description: `All of ${name}`, modified: daysAgo(days).toISOString() });
  home.project("active", {
    "fresh.md": dated("fresh", 1),
    "recent.md": dated("recent", 50),
    "early.md": dated("early", 120),
  });
  home.project("quiet", {
    "one.md": dated("one", 200),
    "two.md": dated("two", 200, "<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs"),
  });
  await open();
  await go(page, "Timeline");
  await expect(page.locator("[data-lane]")).toHaveText([/^quiet2.*6 months ago$/, /^active3.*1 day ago$/]);
  await expect(page.getByRole("button", { name: "Over 180 days 2" })).toBeVisible();
  await page.getByRole("button", { name: "doubted" }).waitFor();

  await page.getByRole("button", { name: "Under 30 days 1" }).press("Tab");
  await expect(page.getByRole("tooltip")).toContainText(/^two doubtedone2 notes in quiet/);
  await page.keyboard.press("Enter");
  await expect(rows(page)).toHaveText([/one|two/, /one|two/]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Shift+ArrowRight");
  await expect(rows(page)).toHaveText([/recent/, /early/]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("article")).toContainText("About fresh.");

  await page.keyboard.press("Home");
  const { x, y, width, height } = await page.locator("[data-active]").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(page.getByRole("article")).toContainText("About early.");
  await page.mouse.down();
  await page.mouse.move(0, y, { steps: 3 });
  await page.mouse.up();
  await expect(rows(page)).toHaveText([/early/, /one|two/, /one|two/]);

  await page.getByLabel("Lanes").selectOption("type");
  await expect(page.locator("[data-lane]")).toHaveText([/^project5/]);
});

test("search covers notes, facts and instruction files, and keeps up with pasting and Back", async ({
  home,
  open,
  page,
}) => {
  const { shop } = seed(home);
  home.write(".claude/CLAUDE.md", "Prefer zebras.\n");
  home.write(shop.file("long.md"), note("long", { body: `An okapi.\n\n${"Filler.\n\n".repeat(150)}A tapir.` }));
  await open();
  await page.getByRole("heading", { name: "Overview" }).waitFor();
  await page.keyboard.press("/");
  const field = page.getByRole("searchbox");
  await expect(field).toBeFocused();
  await page.keyboard.type("CONFIGURACAO");
  await expect(page.locator("mark")).toHaveText(["configuração"]);
  await field.fill("prices cents");
  await expect(rows(page)).toHaveText([/^Prices are in cents(?!.*Prices)/]);

  await page.route("**/call/matches", async (route) => {
    await page.waitForTimeout(200);
    await route.continue();
  });
  for (const text of ["Prefer zebras.", "An okapi.", "A tapir."]) {
    await field.fill(text);
    await page.keyboard.press("Enter");
    await expect(page.locator("[data-marked]")).toHaveText(text);
    await expect(page.locator("[data-marked]")).toBeInViewport();
  }
  await expect(field).toBeFocused();

  await page.getByLabel("Age", { exact: true }).selectOption("90-");
  await field.fill("database");
  await expect(rows(page)).toHaveText([/^no-mocks/]);
  await page.goBack();
  await expect(field).toHaveValue("A tapir.");
  await expect(rows(page)).toHaveText([/^long/]);
  await field.fill("nowhere at all");
  await expect(page.getByRole("link", { name: "Ask why Claude didn’t know" })).toBeVisible();
});

test("rules read as one page by project, hide secrets, and are edited and promoted in place", async ({
  home,
  open,
  page,
}) => {
  const { shop } = seed(home);
  const token = `ghp_${"aB3dE5fG7hJ9".repeat(3)}`;
  home.project("blog", {
    "story.md": note("story", {
      type: "feedback",
      description: "Ask before deploying",
      body: "One day it broke. ".repeat(30),
    }),
    "me.md": note("me", { type: "user", body: `Signs in with ${token}` }),
  });
  await open();
  await go(page, "Rules");
  const main = page.getByRole("main");
  await expect(main.getByRole("heading", { level: 2 })).toHaveText(["blog 2", "my_shop 1"]);
  await expect(main.getByRole("listitem")).toHaveText([
    /^Signs in with •/,
    /^Ask before deployingOne day it broke/,
    /^Use a real database.Why: mocks hid a broken migration.How to apply: see/,
  ]);

  const rule = main.getByRole("listitem").last();
  await rule.getByRole("link", { name: "Edit" }).click();
  await rule.getByLabel("Rule", { exact: true }).press("End");
  await page.keyboard.type(" Always.");
  home.write(shop.file("added.md"), note("added", { type: "feedback", body: "Squash commits." }));
  await expect(main).toContainText("Squash commits.");
  await page.getByRole("searchbox").pressSequentially("squash", { delay: 50 });
  await expect(main.getByRole("listitem")).toHaveText([/^Squash commits/, /^Edit no-mocks/]);
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.getByRole("searchbox").clear();
  await rule.getByLabel("How to apply").click();
  await page.mouse.wheel(0, 2000);
  await expect(rule.getByRole("button", { name: "Save" })).toBeInViewport();
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(rule).toContainText(/^Use a real database. Always.Why/);
  expect(home.read(shop.file("no-mocks.md"))).toContain("Use a real database. Always.\n");

  await rule.getByRole("button", { name: "Promote" }).click();
  await expect(page.getByRole("dialog", { name: "Promote no-mocks" })).toContainText("Use a real database. Always.");
});

test("choices made faster than the page is drawn all hold", async ({ home, open, page }) => {
  home.project("shop", { "a.md": note("no-mocks", { type: "feedback" }), "b.md": note("launch") });
  await open();
  await go(page, "Timeline");
  const row = await rows(page).filter({ hasText: "no-mocks" }).elementHandle();
  const chips = await page.getByRole("button", { name: /^(feedback|project) \d/ }).elementHandles();
  await page.getByLabel("Lanes").evaluate(
    (lanes, others) => {
      lanes.value = "type";
      lanes.dispatchEvent(new Event("change", { bubbles: true }));
      for (const other of others) other.click();
    },
    [...chips, row],
  );
  await expect(page.getByRole("article", { name: "no-mocks" })).toBeVisible();
  await expect(page.locator("[data-lane]")).toHaveText([/^feedback/, /^project/]);
  await expect(page.getByRole("group", { name: "Type" }).getByRole("button", { pressed: true })).toHaveCount(2);
});

test("select all archives a fact whose secret the list hides, and Undo brings all back", async ({
  home,
  open,
  page,
}) => {
  const { file } = home.project("shop", {
    "MEMORY.md": `- [A](a.md) — first\n- The bot has ghp_${"aB3dE5fG7hJ9".repeat(3)}\n`,
    "a.md": note("alpha"),
  });
  const before = home.snapshot();
  await open();
  await go(page, "All notes");
  await page.getByRole("checkbox", { name: "Select all" }).check();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Selection" })).toHaveCount(0);
  await page.keyboard.press("a");
  await act(page, "Archive");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect.poll(() => home.read(file("MEMORY.md"))).not.toMatch(/The bot|first/);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => home.snapshot()).toEqual(before);

  await page.setViewportSize({ width: 390, height: 800 });
  await page.getByRole("checkbox", { name: "Select alpha" }).check();
  const bar = await page.getByRole("region", { name: "Selection" }).boundingBox();
  const redo = page.getByRole("button", { name: "Redo" });
  await expect.poll(async () => (await redo.boundingBox()).y).toBeLessThan(bar.y);
});
