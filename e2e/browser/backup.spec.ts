import fs from "node:fs";
import { unzipSync } from "fflate";
import { expectAccessible } from "../support/accessibility";
import { Home, note } from "../support/home";
import { expect, test } from "../support/playwright";

const FILES = { "MEMORY.md": "- [A](a.md) — first\n- [B](b.md) — second\n", "a.md": note("a"), "b.md": note("b") };

const button = (page, name) => page.getByRole("button", { name, exact: true });
const apply = (page) => page.getByRole("dialog").getByRole("button", { name: "Apply" }).click();

async function downloadBy(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return download;
}

test("backs up, restores under another home with a mapping, and undoes that", async ({ home, page, open }) => {
  const old = new Home();
  try {
    old.project("shop", FILES);
    old.write(".claude/CLAUDE.md", "Be brief.\n");
    await page.goto((await old.serve()).url.replace("/?", "/backup?"));
    await (await downloadBy(page, "Download backup")).saveAs(home.path("old.zip"));
    await expect(page.getByText(/holds 4 files from 1 folder/)).toBeVisible();
    await expectAccessible(page);
    await page.goto("about:blank");
  } finally {
    await old.close();
  }

  const store = home.project("store", { "b.md": note("b", { body: "Mine." }) });
  const before = home.snapshot();
  await open("/backup?tab=restore");
  await page.locator("input[accept]").setInputFiles(store.file("b.md"));
  await expect(page.getByText("b.md cannot be restored: it is not a zip file")).toBeVisible();
  await page.locator("input[accept]").setInputFiles(home.path("old.zip"));
  await expect(page.getByLabel("Path 1 on this machine")).toHaveValue(home.dir);
  await expect(page.getByText(/follow these as instructions/)).toContainText("CLAUDE.md");

  await button(page, "Say where it is").click();
  await expect(page.getByLabel("Path 2 on this machine")).toBeFocused();
  await page.keyboard.insertText("~/code/store");
  await page.keyboard.press("Tab");
  await page.getByLabel("Which b.md to keep in shop").selectOption("incoming");
  await expectAccessible(page);
  await button(page, "Restore…").click();
  await expect(page.getByRole("dialog")).toContainText("the backup replaces b.md");
  expect(home.snapshot()).toEqual(before);
  await apply(page);
  await expect(page.getByText("No file would change.")).toBeVisible();
  for (const [path, text] of Object.entries(FILES)) expect(home.read(store.file(path))).toBe(text);
  expect(home.read(".claude/CLAUDE.md")).toBe("Be brief.\n");

  await button(page, "Undo").click();
  await expect(page.getByText(/^Undone: Restore/)).toBeVisible();
  expect(home.snapshot()).toEqual(before);
});

test("restores a backup that was unpacked, chosen or dropped", async ({ home, page, open }) => {
  const shop = home.project("shop", FILES);
  home.run("backup", home.path("old.zip"));
  for (const [name, bytes] of Object.entries(unzipSync(fs.readFileSync(home.path("old.zip")))))
    for (const dir of ["chosen", "dropped"]) home.write(`${dir}/${name}`, bytes);
  fs.rmSync(shop.memory, { recursive: true });
  await open("/backup?tab=restore");

  const { x, y } = await page.getByText("Or drop the zip").boundingBox();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [home.path("dropped")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data });
  await expect(page.getByText(/^dropped: 3 files/)).toBeVisible();

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a folder").click()]);
  await chooser.setFiles(home.path("chosen"));
  await expect(page.getByText(/^chosen: 3 files/)).toBeVisible();
  await button(page, "Restore…").click();
  await apply(page);
  await expect(page.getByText("No file would change.")).toBeVisible();
  for (const [path, text] of Object.entries(FILES)) expect(home.read(shop.file(path))).toBe(text);
});

test("keeps several projects in a synced folder and brings one back", async ({ home, page, open }) => {
  const shop = home.project("shop", FILES);
  home.project("blog", { "c.md": note("c") });
  home.write("Dropbox/claude-memory/blog/d.md", note("d"));
  await open("/backup?tab=sync");
  await button(page, "~/Dropbox/claude-memory").click();
  await expect(page.getByText("joins what is there", { exact: true })).toBeVisible();
  await page.getByLabel("All projects").click();
  await expectAccessible(page);
  await button(page, "Keep in synced folder…").click();
  await apply(page);
  await expect(page.getByText("Every project is in a synced folder")).toBeVisible();
  await expectAccessible(page);
  expect(Object.keys(home.snapshot(home.path("Dropbox/claude-memory/blog"))).sort()).toEqual(["c.md", "d.md"]);
  expect(home.json("context", shop.dir).folder).toBe(home.path("Dropbox/claude-memory/shop"));

  await button(page, "Bring back shop").click();
  await apply(page);
  await expect(page.getByRole("button", { name: "Bring back shop", includeHidden: true })).toBeHidden();
  expect(home.json("context", shop.dir)).toMatchObject({ folder: shop.memory, index: FILES["MEMORY.md"].trim() });
});

test("adds a suggested config directory, exports its memory with secrets masked, and removes it", async ({
  home,
  page,
  open,
}) => {
  const token = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
  home.write(
    ".claude-work/agent-memory/reviewer/a.md",
    note("a", { description: `Use ${token}`, body: `Text of a: ${token}` }),
  );
  const dir = home.path(".claude-work");
  await open("/backup?tab=sources");
  await button(page, `Add ${dir}`).click();
  await expect(button(page, `Remove ${dir}`)).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Backup and sync" }).click();
  await page.getByRole("link", { name: "Export" }).click();
  await page.getByLabel("What to export").selectOption({ label: "reviewer (agent)" });
  const download = await downloadBy(page, "Download Markdown");
  expect(download.suggestedFilename()).toMatch(/^reviewer-memory-[\d-]+\.md$/);
  await download.saveAs(home.path("export.md"));
  expect(home.read("export.md")).toContain("Text of a:");
  expect(home.read("export.md")).not.toContain(token.slice(4, 20));

  await page.getByRole("link", { name: "Settings" }).click();
  await button(page, `Remove ${dir}`).click();
  await expect(button(page, `Add ${dir}`)).toBeVisible();
});
