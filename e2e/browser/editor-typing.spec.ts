import fs from "node:fs";
import { note } from "../support/home";
import { expect, test } from "../support/playwright";

const BODY = "Use a real database.\n\n**Why:** mocks hid a bug.\n**How to apply:** in every test.";
const RULE = note("no-mocks", { type: "feedback", description: "real database only", body: BODY });
const INDEX = "- [no-mocks](no-mocks.md) — real database\n- [Who](who.md) — the user\n- Prices are in cents\n";
const FILES = { "MEMORY.md": INDEX, "no-mocks.md": RULE, "who.md": note("who"), "old.md": note("old") };

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const unsaved = (page) => page.getByText("Unsaved", { exact: true });
const openProject = (page, name) => page.getByRole("navigation").getByRole("link", { name }).first().click();

/** Goes to the project by its link, and opens one of its files. */
async function start({ home, page, open }, file, files = {}) {
  const shop = home.project("shop", { ...FILES, ...files });
  await open();
  await openProject(page, /shop/);
  await page.locator(`main a[href*="note=${file}"]`).first().click();
  // Until the note has loaded, Edit may still be the index's.
  if (file !== "MEMORY.md")
    await expect(page.getByRole("article").getByRole("button", { name: "More actions" })).toBeVisible();
  const read = (path) => home.read(shop.file(path));
  const rewrite = (path, change) => home.write(shop.file(path), change(read(path)));
  return { shop, read, rewrite };
}
async function save(page) {
  await page.keyboard.press("Control+s");
  await expect(unsaved(page)).toBeHidden();
}
async function press(page, key, times) {
  for (let i = 0; i < times; i++) await page.keyboard.press(key);
}

test("a project's links lead within it on every visit", async ({ home, page, open }) => {
  for (const name of ["shop", "blog"]) home.project(name, FILES);
  await open();
  for (const name of [/shop/, /blog/, /shop/]) {
    await openProject(page, name);
    await page.getByRole("link", { name: "What Claude loads here" }).click();
    await expect(page).toHaveURL(/\/project\?.*view=/);
    await expect(page.getByRole("heading", { level: 1 }).first()).toHaveText(name);
    await page.getByRole("link", { name: "Overview" }).click();
    await expect(page).toHaveURL(/\/$/);
  }
});

test("a merge or a save keeps the space, line break and caret of the typing", async ({ home, page, open }) => {
  const { read, rewrite } = await start({ home, page, open }, "no-mocks.md");
  await button(page, "Edit").click();
  await field(page, "Rule").press("End");
  await page.keyboard.type(" Do not ");
  rewrite("no-mocks.md", (text) => text.replace("mocks hid", "fakes hid"));
  await expect(field(page, "Why")).toHaveValue("fakes hid a bug.");
  await page.keyboard.type("push.\n");
  rewrite("no-mocks.md", (text) => text.replace("every test", "CI"));
  await expect(field(page, "How to apply")).toHaveValue("in CI.");
  await page.keyboard.type("Ask ");
  await save(page);
  await page.keyboard.type("first.");
  await press(page, "ArrowLeft", 6);
  rewrite("no-mocks.md", (text) => text.replace("Use a real", "Use one true"));
  await expect(field(page, "Rule")).toHaveValue(/^Use one true/);
  await page.keyboard.type("me ");

  await button(page, "Markdown").click();
  await page.getByText("Ask me first.").click();
  await page.keyboard.press("End");
  rewrite("no-mocks.md", (text) => `${text.replace("only", "always")}\nAppended.\n`);
  await expect(field(page, "Markdown")).toContainText("Appended.");
  await page.keyboard.type(" Now.");
  await save(page);
  expect(read("no-mocks.md")).toContain("\nUse one true database. Do not push.\nAsk me first. Now.\n\n**Why:** fakes");
});

test("retyping Name or Description leaves a whole title and the author's hook", async ({ home, page, open }) => {
  const { read } = await start({ home, page, open }, "no-mocks.md");
  await button(page, "Edit").click();
  await field(page, "Name").press("End");
  await press(page, "Backspace", 8);
  await page.keyboard.type("real db");
  await field(page, "Description").press("End");
  await press(page, "Backspace", 13);
  await page.keyboard.type("data\n, always");
  await page.keyboard.press("Control+s");
  await expect.poll(() => read("MEMORY.md")).toBe(INDEX.replace("[no-mocks]", "[real db]"));
  expect(read("no-mocks.md")).toContain("name: real db\ndescription: real data, always\n");
});

test("a note deleted with its entry while it is edited comes back with it", async ({ home, page, open }) => {
  const { shop, read, rewrite } = await start({ home, page, open }, "no-mocks.md");
  await button(page, "Edit").click();
  await field(page, "Hook").press("End");
  await page.keyboard.type(", always");
  fs.rmSync(shop.file("no-mocks.md"));
  rewrite("MEMORY.md", (text) => text.replace(/.*\n/, ""));
  await expect(page.getByText("Saving creates it again")).toBeVisible();
  await save(page);
  expect(read("MEMORY.md")).toBe(INDEX.replace("database", "database, always"));
});

test("an entry's box stays open while the index changes around it", async ({ home, page, open }) => {
  const { read, rewrite } = await start({ home, page, open }, "MEMORY.md");
  await button(page, "Edit").click();
  await button(page, "Add a line").click();
  await page.keyboard.press("Escape");
  await expect(unsaved(page)).toBeHidden();

  await button(page, "Edit Who").click();
  await page.keyboard.type(" and ");
  rewrite("MEMORY.md", (text) => `- On top\n${text}`);
  await expect(button(page, "Edit On top")).toBeVisible();
  // As Safari sends the Enter that confirms an input method's text.
  await field(page, "Entry").dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await page.keyboard.type("no one else\n");

  await button(page, "Add a line").click();
  await page.keyboard.type("Mine ");
  rewrite("MEMORY.md", (text) => `${text}- Claude's\n`);
  await expect(button(page, "Edit Claude's")).toBeVisible();
  await page.keyboard.type("too");
  await save(page);
  expect(read("MEMORY.md")).toBe(
    `- On top\n${INDEX.replace("the user", "the user and no one else")}- Claude's\n- Mine too\n`,
  );
});

test("Ctrl-Z takes back the editor's last step, and not the last save", async ({ home, page, open }) => {
  const { read, rewrite } = await start({ home, page, open }, "MEMORY.md");
  await button(page, "Edit").click();
  await button(page, "Remove Who").click();
  await save(page);
  const saved = read("MEMORY.md");
  await button(page, "Remove no-mocks").click();
  rewrite("MEMORY.md", (text) => `${text}- Later\n`);
  await expect(button(page, "Edit Later")).toBeVisible();

  await page.keyboard.press("Control+z");
  await expect(button(page, "Edit no-mocks")).toBeVisible();
  await expect(unsaved(page)).toBeHidden();
  await page.keyboard.press("Control+Shift+z");
  await expect(button(page, "Edit no-mocks")).toBeHidden();
  await press(page, "Control+z", 3);
  await expect(button(page, "Edit Who")).toBeVisible();
  expect(read("MEMORY.md")).toBe(`${saved}- Later\n`);
  await save(page);
  expect(read("MEMORY.md")).toBe(`${INDEX}- Later\n`);
});

test("Delete takes the ticked notes, by key and by double click", async ({ home, page, open }) => {
  const { shop } = await start({ home, page, open }, "who.md", { "a.md": note("a1"), "b.md": note("b1") });
  const left = () => fs.readdirSync(shop.memory).sort().join(" ");
  await page.getByRole("checkbox", { name: /old/ }).check();
  await page.locator('main a[href*="note=no-mocks.md"]').first().click();
  await expect(page.getByRole("article")).toContainText("mocks hid a bug");
  await page.keyboard.press("Delete");
  await expect.poll(left).toBe("MEMORY.md a.md b.md no-mocks.md who.md");

  for (const name of [/a1/, /b1/]) await page.getByRole("checkbox", { name }).check();
  await button(page, "Delete").dblclick({ delay: 60 });
  await button(page, "Apply").click();
  await expect.poll(left).toBe("MEMORY.md no-mocks.md who.md");
});

test("a fact's draft outlives a reload, and waits on the overview", async ({ home, page, open }) => {
  const shop = home.project("shop", { "MEMORY.md": "- Port is 80\n" });
  page.on("dialog", (dialog) => dialog.accept());
  await open("/review?view=start");
  await expect(page.getByRole("heading", { name: /is due/ })).toBeVisible();
  await page.keyboard.press("s");
  const text = field(page, "Text in the index");
  await button(page, "Edit").click();
  await expect(text).toBeEditable();
  await page.keyboard.type("80 ");
  await page.reload();
  await button(page, "Edit").click();
  await expect(text).toHaveValue("- Port is 8080 ");
  home.write(shop.file("MEMORY.md"), "- Uses tabs\n- Port is 80\n");
  await page.keyboard.type("now");
  await page.keyboard.press("Escape");
  await page.getByRole("dialog", { name: "Discard your changes?" }).getByRole("button", { name: "Cancel" }).click();
  await expect(text).toBeFocused();

  await page.getByRole("link", { name: "Overview" }).click();
  await button(page, "Leave").click();
  await button(page, "A fact in shop").click();
  await expect(text).toHaveValue("- Port is 8080 now");
  await button(page, "Save").click();
  await expect(page.getByText("draft is waiting")).toBeHidden();
  expect(home.read(shop.file("MEMORY.md"))).toBe("- Uses tabs\n- Port is 8080 now\n");
});
