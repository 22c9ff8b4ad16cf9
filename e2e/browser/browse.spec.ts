import { note } from "../support/home";
import { expect, test } from "../support/playwright";
import { seed } from "../support/seed";

const rows = (page) => page.getByRole("table", { name: "Notes", exact: true }).getByRole("link");
const openProject = (page, name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
const openTab = (page, name) =>
  page.getByRole("navigation", { name: "This project" }).getByRole("link", { name }).click();

test("the overview names projects, shows trouble and sorts", async ({ home, open, page }) => {
  seed(home);
  const before = home.snapshot();
  await open();
  const table = page.getByRole("table");
  await expect(table.getByRole("row", { name: /my_shop/ })).toContainText(/~.code.my_shop.*1 feedback/);
  await expect(table).not.toContainText("Present");
  await expect(table.getByRole("row", { name: /diary/ })).toContainText("15 entries never load");
  await expect(table.getByRole("row", { name: /gone/ })).toContainText("Missing");
  await table.getByRole("button", { name: "Index used" }).click();
  await expect(table.getByRole("link").first()).toHaveText(/diary/);
  await table.getByRole("button", { name: "Notes" }).click();
  await expect(table.getByRole("link").first()).toHaveText(/my_shop/);
  await page.goBack();
  await expect(table.getByRole("link").first()).toHaveText(/diary/);
  expect(home.snapshot()).toEqual(before);
});

test("a first run says where it looked, and a first memory appears by itself", async ({ home, open, page }) => {
  await open();
  await expect(page.getByText(/We looked in ~.\.claude/)).toBeVisible();
  home.project("fresh", { "MEMORY.md": "- a fact\n" });
  await expect(page.getByRole("table")).toContainText("fresh");
});

test("a project draws the cut, and can be fitted with an entry held back", async ({ home, open, page }) => {
  const { diary } = seed(home);
  await open();
  await openProject(page, /diary/);
  await expect(page).toHaveTitle("diary · Memory");
  await openTab(page, "Index");
  await expect(page.getByText("Claude stops reading here, at line 201")).toBeVisible();
  await expect(page.locator("[data-past-cut] li").first()).toHaveText("fact number 201");
  await expect(page.getByRole("article")).toContainText("215 of 200 lines");
  await page.getByRole("link", { name: "What Claude loads here" }).click();
  await expect(page.getByRole("article")).toContainText("It is cut at line 201: 15 entries never load.");
  await page.goBack();

  await page.getByRole("button", { name: "Fit the index" }).click();
  await expect(page.getByRole("button", { name: "Apply" })).toBeFocused();
  await page.getByRole("checkbox", { name: /fact number 214/ }).uncheck();
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.locator("[data-past-cut]")).toHaveCount(0);
  expect(home.read(diary.file("MEMORY.md"))).toContain("- fact number 214\n");
  expect(home.read(diary.file("MEMORY.md"))).not.toContain("- fact number 213\n");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator("[data-past-cut]")).toHaveCount(1);
});

test("a project says what loads, who moved its memory, and what its agents keep", async ({ home, open, page }) => {
  home.project("app");
  home.write(".claude/CLAUDE.md", "Be brief.\n");
  home.write("code/app/CLAUDE.md", `@docs/style.md\n${"A rule.\n".repeat(230)}`);
  home.write("code/app/docs/style.md", "Tabs, always.\n");
  home.write("code/app/.claude/settings.local.json", '{ "autoMemoryDirectory": "~/synced/app" }');
  home.write("synced/app/tip.md", note("tip", { description: "Cache the build" }));
  home.write("code/app/.claude/agent-memory/critic/MEMORY.md", "- be strict\n");
  await open();
  await page.getByRole("table").getByRole("link", { name: "app", exact: true }).click();
  await openTab(page, "Index");
  await expect(page.getByRole("article")).toContainText(/There is no MEMORY.md.*tip — Cache the build/s);
  await page.getByRole("link", { name: "What Claude loads here" }).click();
  await expect(page.getByRole("row").getByRole("link")).toHaveText([
    /claude.CLAUDE.md/,
    /app.CLAUDE.md/,
    /style.md/,
    "The list of notes",
  ]);
  await expect(page.getByRole("article")).toContainText(
    /Memory is moved to ~.synced.app by .*settings.local.json.*231 of 200/,
  );
  await page.getByRole("link", { name: /style.md/ }).click();
  await expect(page.getByRole("article")).toContainText("Tabs, always.");
  await openProject(page, /^critic/);
  await openTab(page, "Index");
  await expect(page.getByRole("article")).toContainText("be strict");
});

test("a note shows its parts, links, backlinks, reach, unknown fields and raw text", async ({
  home,
  open,
  page,
  context,
}) => {
  const { shop } = seed(home);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open("/notes");
  const article = page.getByRole("article");
  await rows(page).first().waitFor();
  await openProject(page, /my_shop/);
  await openTab(page, "Index");
  await article.getByRole("link", { name: "No mocks" }).click();
  await expect(article.getByRole("heading", { level: 3 }).first()).toHaveText("Rule");
  await expect(article).toContainText(/Why.*mocks hid.*How to apply.*\[\[nobody\]\].*In the index/);
  await expect(article).not.toContainText(/Its entry|description/);
  await article.getByRole("link", { name: "local-postgres" }).click();
  await expect(article).toContainText(/only through no-mocks.md.*Linked from\s*no-mocks/);
  await page.keyboard.press("c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(shop.file("postgres.md"));

  await rows(page).filter({ hasText: "launch" }).click();
  await expect(article.getByRole("cell", { name: "Copy to <target>/bin" })).toBeVisible();
  await rows(page).filter({ hasText: "stray" }).click();
  await expect(article).toContainText(/decision.*Nothing points to it.*relates_to\[a.md\]/);
  await article.getByRole("link", { name: "Raw" }).click();
  await expect(article.locator("pre")).toHaveText(home.read(shop.file("stray.md")));
});

test("the palette reaches a note and a theme, and ? lists the keys", async ({ home, open, page }) => {
  seed(home);
  await open();
  await page.getByRole("table").waitFor();
  const choose = async (text) => {
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("dialog").getByRole("combobox").fill(text);
    await page.keyboard.press("Enter");
  };
  await choose("local-post");
  await expect(page.getByRole("article")).toContainText("5433");
  await choose("dark theme");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.reload();
  await expect(page.getByRole("article")).toContainText("5433");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Open in your editor");
});
