import fs from "node:fs";
import { expectAccessible } from "../support/accessibility";
import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";

const BODY = "Use a real database.\n\n**Why:** mocks hid a bug.\n**How to apply:** in every integration test.";
const RULE = note("no-mocks", { type: "feedback", body: BODY, modified: "2026-01-02T03:04:05.000Z" });
const INDEX = "# Memory\n\n- [no-mocks](no-mocks.md) — test data\n- [Who](who.md) — the user\n- Prices are in cents\n";
const WHO = note("who", { type: "user", body: "Likes [[no-mocks]]." });
const EDIT = "note=no-mocks.md&edit=1";

/** Opens the project page of a small folder. */
async function start({ home, page }, query, files = {}, ...flags) {
  const shop = home.project("shop", { "MEMORY.md": INDEX, "no-mocks.md": RULE, "who.md": WHO, ...files });
  const server = await home.serve(...flags);
  const folderId = await server.folderId(shop.memory);
  const visit = (to, on = server) => page.goto(`${on.origin}/project?folder=${folderId}&${to}&token=${on.token}`);
  await visit(query);
  return { shop, server, visit, read: (path) => home.read(shop.file(path)) };
}
const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const button = (page, name) => page.getByRole("button", { name, exact: true });
async function save(page) {
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Claude sees the change in its next conversation")).toBeVisible();
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();
}
const EDITOR = "[aria-label=Editor]";

test("a rule edited in the form and from outside is resolved, saved and undone", async ({ home, page }) => {
  const { shop, read } = await start({ home, page }, EDIT);
  await expect(field(page, "Rule")).toBeFocused();
  await field(page, "Rule").fill("Use Postgres: the real one # always");
  const theirs = RULE.replace("Use a real database.", "Use SQLite.").replace("2026-01-02", "2026-02-03");
  home.write(shop.file("no-mocks.md"), theirs, daysAgo(3));
  const before = home.snapshot();

  const conflict = page.getByRole("region", { name: "Conflict" });
  await expect(conflict.locator("pre")).toHaveText(["Use a real database.", "Use SQLite.", /Use Postgres/]);
  await expectAccessible(page, "conflict", EDITOR);
  await page.keyboard.press("Control+s");
  await conflict.getByLabel("Keep mine").check();
  expect(read("no-mocks.md")).toBe(theirs);
  await button(page, "Resolve").click();
  await save(page);
  expect(read("no-mocks.md")).toContain("\nUse Postgres: the real one # always\n\n**Why:** mocks hid a bug.\n");

  await button(page, "Undo").click();
  await expect(field(page, "Rule")).toHaveValue("Use SQLite.");
  expect(home.snapshot()).toEqual(before);
});

test("edits to different fields merge, and the entry is saved with the note", async ({ home, page }) => {
  const { shop, read } = await start({ home, page }, EDIT);
  await field(page, "Why").fill("");
  await page.keyboard.type("a migration broke. ");
  await field(page, "Hook").fill("never mock it");
  home.write(shop.file("MEMORY.md"), `${INDEX}- Added meanwhile\n`);
  home.write(shop.file("no-mocks.md"), RULE.replace("every integration test", "CI").replace("03:04", "09:09"));
  await expect(page.getByText("That change is merged with yours")).toBeVisible();
  await expect(field(page, "How to apply")).toHaveValue("in CI.");
  await save(page);
  expect(read("no-mocks.md")).toContain("**Why:** a migration broke.\n**How to apply:** in CI.\n");
  expect(read("MEMORY.md")).toBe(`${INDEX.replace("test data", "never mock it")}- Added meanwhile\n`);
});

test("a clean editor follows the disk, and a draft outlives its file", async ({ home, page }) => {
  const { shop, read } = await start({ home, page }, EDIT);
  await expect(field(page, "Why")).toHaveValue("mocks hid a bug.");
  fs.rmSync(shop.file("no-mocks.md"));
  await expect(page.getByText("This note is no longer here")).toBeVisible();
  home.write(shop.file("no-mocks.md"), RULE.replace("**Why:** mocks", "**Por quê:** fakes"));
  await expect(field(page, "Por quê")).toHaveValue("fakes hid a bug.");

  await field(page, "Rule").fill("Still wanted.");
  fs.rmSync(shop.file("no-mocks.md"));
  await expect(page.getByText("Saving creates it again")).toBeVisible();
  await save(page);
  expect(read("no-mocks.md")).toContain("Still wanted.\n\n**Por quê:** fakes");
});

test("Markdown completes links, previews, and switches back without loss", async ({ home, page }) => {
  const { read } = await start({ home, page }, EDIT);
  await field(page, "Description").fill('"Real": yes');
  await button(page, "Markdown").click();
  await field(page, "Markdown").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("\n## See\n[[wh");
  await expect(page.getByRole("option", { name: /^who/ })).toBeVisible();
  await page.keyboard.press("Enter");
  await expectAccessible(page, "markdown", EDITOR);
  await button(page, "Preview").click();
  await expect(page.getByRole("region", { name: "Editor" }).getByRole("link", { name: "who" })).toBeVisible();
  await button(page, "Form").click();
  await expect(field(page, "Description")).toHaveValue('"Real": yes');
  await save(page);
  expect(read("no-mocks.md")).toContain(`${BODY}\n\n## See\n[[who]]`);
});

test("a draft survives a reload, a stopped server and a restart on another port", async ({ home, page }) => {
  const { server, visit, read } = await start({ home, page }, EDIT);
  const dialogs = [];
  page.on("dialog", (dialog) => {
    dialogs.push(dialog.type());
    return dialog.accept();
  });
  await field(page, "Rule").click();
  await field(page, "Rule").fill("First draft.");
  await page.getByRole("link", { name: "Overview" }).click();
  await button(page, "Cancel").click();
  await page.reload();
  await expect(field(page, "Rule")).toHaveValue("First draft.");
  expect(dialogs).toEqual(["beforeunload"]);

  await server.stop();
  await field(page, "Rule").fill("Typed offline.");
  await page.keyboard.press("Control+s");
  await expect(page.getByText(/Not saved. The dashboard is not running/)).toBeVisible();
  const again = await home.serve("--port", new URL(server.origin).port);
  await visit(EDIT, again);
  await expect(field(page, "Rule")).toHaveValue("Typed offline.");
  await expect.poll(() => page.evaluate(() => Object.keys(sessionStorage).join())).not.toContain("draft");

  await again.stop("SIGKILL");
  await visit(EDIT, await home.serve());
  await expect(field(page, "Rule")).toHaveValue("Typed offline.");
  expect(read("no-mocks.md")).toBe(RULE);
  await button(page, "Discard draft").click();
  await expect(field(page, "Rule")).toHaveValue("Use a real database.");
  await expect.poll(() => fs.readdirSync(`${home.state}/drafts`)).toEqual([]);
});

test("Back asks about a draft, and a draft left behind shows on its note and the overview", async ({ home, page }) => {
  await start({ home, page }, "note=no-mocks.md");
  await button(page, "Edit").click();
  await field(page, "Rule").fill("Half a thought.");
  await page.evaluate(() => history.back());
  await expect(page.getByRole("dialog", { name: "Leave without saving?" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page).toHaveURL(/edit=1/);
  await expect(field(page, "Rule")).toHaveValue("Half a thought.");

  await field(page, "Rule").press("Escape");
  await expect(button(page, "Keep as draft")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.evaluate(() => history.back());
  await button(page, "Leave").click();
  await expect(button(page, "Resume draft")).toBeVisible();
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("link", { name: "no-mocks.md in shop" }).click();
  await expect(field(page, "Rule")).toHaveValue("Half a thought.");
  await save(page);
  await field(page, "Rule").press("Escape");
  await expect(button(page, "Edit")).toBeVisible();
});

test("what is typed while a save is under way stays, with no conflict", async ({ home, page }) => {
  const { read } = await start({ home, page }, EDIT);
  await page.route(
    "**/intent/saveNote",
    async (route) => {
      const response = await route.fetch();
      await page.keyboard.type(" Two.");
      await route.fulfill({ response });
    },
    { times: 1 },
  );
  await field(page, "Rule").fill("One.");
  await page.keyboard.press("Control+s");
  await button(page, "Dismiss message").click();
  await expect(button(page, "Save")).toBeEnabled();
  await expect(field(page, "Rule")).toHaveValue("One. Two.");
  await save(page);
  expect(read("no-mocks.md")).toContain("\nOne. Two.\n");
});

test("a save asked for during another follows it", async ({ home, page }) => {
  const { read } = await start({ home, page }, EDIT);
  const typeOnAndClose = async (route) => {
    const response = await route.fetch();
    await page.keyboard.type(" Two.");
    await page.keyboard.press("Control+Enter");
    await route.fulfill({ response });
  };
  await page.route("**/intent/saveNote", typeOnAndClose, { times: 1 });
  await field(page, "Rule").fill("One.");
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("article")).toContainText("One. Two.");
  expect(read("no-mocks.md")).toContain("\nOne. Two.\n");
});

test("a project with no memory gets its first note", async ({ home, page, open }) => {
  const blog = home.project("blog");
  home.write(".claude/.claude.json", JSON.stringify({ projects: { [blog.dir]: {} } }));
  const { folders } = await (await open()).call("sync", { cursor: null, rescan: false });
  await page.goto(new URL(`/project?folder=${folders.changed[0].id}&new=user`, page.url()).href);
  await field(page, "Name").fill("Me");
  await field(page, "Text").click();
  await page.keyboard.type("I write Go.\nDaily.");
  await save(page);
  expect(home.read(blog.file("me.md"))).toMatch(/type: user\n.*\n---\n\nI write Go.\nDaily.\n$/);
  expect(home.read(blog.file("MEMORY.md"))).toBe("- [Me](me.md) — I write Go. Daily.\n");
});

test("a refused save keeps the draft and the file", async ({ home, page }) => {
  const { read } = await start({ home, page }, EDIT);
  const error = { code: "disk-full", message: "The disk is full." };
  await page.route("**/intent/saveNote", (route) => route.fulfill({ status: 507, json: { error } }), { times: 1 });
  await field(page, "Rule").fill("Kept.");
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Not saved. The disk is full.")).toBeVisible();
  expect(read("no-mocks.md")).toBe(RULE);
  await save(page);
  expect(read("no-mocks.md")).toContain("Kept.");
});

test("a note is created, renamed, moved to a project with no memory, and deleted", async ({ home, page }) => {
  const blog = home.project("blog");
  home.write(".claude/.claude.json", JSON.stringify({ projects: { [blog.dir]: {} } }));
  const { read } = await start({ home, page }, "");
  await button(page, "New note").click();
  await page.getByRole("menuitem", { name: /^feedback/ }).click();
  await expect(field(page, "Name")).toBeFocused();
  await page.keyboard.type("Small commits");
  await field(page, "Description").fill("One change each");
  await field(page, "Rule").fill("Commit small.");
  await field(page, "Why").fill("Easy to revert.");
  await page.setViewportSize({ width: 390, height: 900 });
  await expectAccessible(page, "new", EDITOR);
  await page.setViewportSize({ width: 1280, height: 800 });
  await save(page);
  await expect(page).toHaveURL(/note=small-commits.md/);
  expect(read("small-commits.md").replace(/20\d\d-.*Z/, "NOW")).toBe(
    note("Small commits", {
      ...{ type: "feedback", description: "One change each", modified: "NOW" },
      body: "Commit small.\n\n**Why:** Easy to revert.",
    }),
  );
  const act = async (name) => {
    await button(page, "More actions").last().click();
    await page.getByRole("menuitem", { name }).click();
  };
  await act("Rename…");
  await field(page, "File name").fill("commits");
  await page.keyboard.press("Enter");
  await button(page, "Apply").click();
  await expect(page).toHaveURL(/note=commits.md/);
  const entry = "- [Small commits](commits.md) — One change each\n";
  expect(read("MEMORY.md")).toContain(`test data\n${entry}`);

  await act("Move to…");
  await page.getByRole("list", { name: "Folders" }).getByRole("button", { name: /blog/ }).click();
  await button(page, "Apply").click();
  await expect(page.getByText("Done: Move commits.md to blog")).toBeVisible();
  expect([read("MEMORY.md"), home.read(blog.file("MEMORY.md"))]).toEqual([INDEX, entry]);
  await act("Delete");
  await expect.poll(() => home.exists(blog.file("commits.md"))).toBe(false);
});

test("ticked notes change type together", async ({ home, page }) => {
  const { read } = await start({ home, page }, "tab=notes");
  for (const name of [/no-mocks/, /who/]) await page.getByRole("checkbox", { name }).check();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/selection.png` });
  await page.getByRole("region", { name: "Selection" }).getByRole("button", { name: "Type" }).click();
  await page.getByRole("menuitem", { name: "reference" }).click();
  await button(page, "Apply").click();
  await expect(page.getByRole("region", { name: "Selection", includeHidden: true })).toBeHidden();
  expect(read("no-mocks.md")).toBe(RULE.replace("feedback", "reference"));
});

test("entries are reordered by keyboard and by drag, edited and removed", async ({ home, page }) => {
  const { read } = await start({ home, page }, "note=MEMORY.md&edit=1");
  await button(page, "Reorder Prices are in cents").focus();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  await expect(button(page, "Reorder Prices are in cents")).toBeFocused();
  await button(page, "Reorder Who").dragTo(button(page, "Reorder Prices are in cents"));
  await button(page, "Edit Prices are in cents").click();
  await page.keyboard.type(", always\n");
  await expectAccessible(page, "entries", EDITOR);
  await button(page, "Remove no-mocks").click();
  await save(page);
  expect(read("MEMORY.md")).toBe("# Memory\n\n- [Who](who.md) — the user\n- Prices are in cents, always\n");
});

test("a hook that would push an entry past the cut warns before the save", async ({ home, page }) => {
  const full = `${INDEX}- ${"x".repeat(24_800)}\n- Last fact\n`;
  const { read } = await start({ home, page }, EDIT, { "MEMORY.md": full });
  await field(page, "Hook").fill("y".repeat(100));
  await expect(page.getByText(/Saving pushes 1 entry past the cut.*Last fact/)).toBeVisible();
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("dialog")).toContainText("1 entry will no longer load");
  await button(page, "Cancel").click();
  await expect(field(page, "Hook")).toHaveValue("y".repeat(100));
  expect(read("MEMORY.md")).toBe(full);
});

test("an instruction file is saved after its diff", async ({ home, page }) => {
  const file = home.write("code/shop/CLAUDE.md", "Be brief.\r\n");
  await start({ home, page }, `file=${encodeURIComponent(file)}&edit=1`);
  await expect(field(page, "Markdown")).toBeFocused();
  await page.keyboard.type("Be kind.\n");
  await page.keyboard.press("Control+Enter");
  await button(page, "Apply").click();
  await expect(page.getByRole("region", { name: "Editor", includeHidden: true })).toBeHidden();
  expect(home.read(file)).toBe("Be kind.\r\nBe brief.\r\n");
});

test("--read-only hides every control", async ({ home, page }) => {
  await start({ home, page }, EDIT, {}, "--read-only");
  await expect(page.getByText("Use a real database.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Editor", includeHidden: true })).toBeHidden();
  await expect(page.getByRole("button", { name: /^(?:New note|More actions|Save|Edit)$/ })).toHaveCount(0);
});
