import fs from "node:fs";
import { Transcript } from "@/lib/cli/demo/transcript";
import { expectAccessible } from "../support/accessibility";
import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";

const NAMES = ["alpha", "beta", "gamma"];
const INDEX = NAMES.map((name) => `- [${name}](${name}.md) — when ${name} matters\n`).join("");

function shop(home) {
  const project = home.project("shop", { "MEMORY.md": INDEX });
  for (const name of NAMES) home.write(project.file(`${name}.md`), note(name), daysAgo(40));
  home.run("snapshot");
  return { ...project, original: home.snapshot(project.memory) };
}

test("a note deleted while the server was down is shown and restored", async ({ home, open, page }) => {
  const { file, memory, original } = shop(home);
  fs.rmSync(file("beta.md"));
  home.write(file("MEMORY.md"), INDEX.replace(/.*beta.*\n/, ""));
  await open("/");
  await expect(page.getByText("2 new changes since you last looked.")).toBeVisible();
  await page.getByRole("link", { name: "See what changed" }).click();
  await expect(page.getByRole("button", { name: /Deleted: About beta.*beta.md/ })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Outside the dashboard" })).toBeVisible();
  await page.getByRole("link", { name: "Trash" }).click();
  await page.getByRole("button", { name: /^beta.md/ }).click();
  await expect(page.getByText("Text of beta.")).toBeVisible();
  await page.getByRole("button", { name: "Restore", exact: true }).click();
  await expect(page.getByText("The trash is empty")).toBeVisible();
  expect(home.snapshot(memory)["beta.md"]).toEqual(original["beta.md"]);
  expect(home.read(file("MEMORY.md"))).toBe(INDEX);
});

test("a change is undone and redone from Activity", async ({ home, open, page }) => {
  const { file, memory, original } = shop(home);
  const server = await open("/activity");
  await expect(page.getByText("No changes yet")).toBeVisible();
  await server.perform("deleteNotes", { notes: [{ folderId: await server.folderId(memory), path: "beta.md" }] });
  const row = page.getByRole("listitem").filter({ hasText: /\d\dDelete beta.md/ });
  await row.getByRole("button", { name: "Undo", exact: true }).click();
  await expect(row.getByText("Undone")).toBeVisible();
  expect(home.snapshot(memory)).toEqual(original);
  await row.getByRole("button", { name: "Redo", exact: true }).click();
  await expect(row.getByText("Undone")).toBeHidden();
  expect(home.exists(file("beta.md"))).toBe(false);
});

test("new changes are accepted and reverted from the keyboard", async ({ home, open, page }) => {
  const { file, memory, original } = shop(home);
  for (const name of ["alpha", "beta"]) {
    home.write(file(`${name}.md`), note(name, { body: `Rewritten ${name}.` }));
    home.run("snapshot");
  }
  await open("/activity?show=new");
  await expect(page.getByText("Rewritten beta.", { exact: true }).last()).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("a");
  await expect(page.getByRole("button", { name: /Changed: Rewritten beta/ })).toBeHidden();
  await expect(page.getByRole("button", { name: /Changed: Rewritten alpha/ })).toBeFocused();
  await page.keyboard.press("r");
  await expect(page.getByText("Nothing new")).toBeVisible();
  expect(home.read(file("beta.md"))).toContain("Rewritten beta.");
  expect(home.snapshot(memory)["alpha.md"]).toEqual(original["alpha.md"]);
});

test("Restore all brings back a whole folder", async ({ home, open, page }) => {
  const { memory, original } = shop(home);
  fs.rmSync(memory, { recursive: true });
  await open("/");
  await expect(page.getByText("4 memory files were deleted")).toBeVisible();
  await expect(page.getByText("The trash has 4 deleted files")).toBeVisible();
  await expect(page.getByText("has not saved any memory")).toBeHidden();
  await page.getByRole("button", { name: "Restore all" }).click();
  await page.getByRole("dialog").getByRole("button").last().click();
  await expect(page.getByRole("region", { name: "New changes", includeHidden: true })).toBeHidden();
  expect(home.snapshot(memory)).toEqual(original);
});

test("a note's history shows its diffs and restores a version", async ({ home, open, page }) => {
  const { file, memory, original } = shop(home);
  home.write(file("beta.md"), note("beta", { body: "Rewritten." }));
  await open(`/project?folder=${home.json("list").folders[0].id}&note=beta.md&view=history`);
  await page.getByRole("button", { name: "Restore the version before" }).click();
  await page.getByRole("dialog").getByRole("button").last().click();
  await expect(page.getByRole("button", { name: /Restore beta.md/ })).toBeVisible();
  expect(home.snapshot(memory)).toEqual(original);
});

test("Claude's changes are grouped by conversation, and e accepts one and opens the editor", async ({
  home,
  open,
  page,
}) => {
  const { dir, file } = shop(home);
  const talk = (...names) => {
    const transcript = new Transcript({ cwd: dir, at: Date.now(), id: `about-${names[0]}` });
    for (const name of names) {
      const text = note(name, { body: `Claude on ${name}.` });
      transcript.write(home.write(file(`${name}.md`), text), text, note(name));
    }
    transcript.save(home.slugDir(dir));
  };
  talk("alpha", "beta");
  const server = await open("/activity");
  const group = (name) => page.locator(".panel").filter({ hasText: `Changed: Claude on ${name}.` });
  await expect(group("alpha").getByRole("listitem")).toHaveText([/Claude on beta/, /Claude on alpha/]);
  talk("gamma");
  await expect(group("gamma").getByRole("listitem")).toHaveText([/Claude on gamma/]);
  await expect(page.getByRole("heading", { name: "Outside the dashboard" })).toBeHidden();

  await group("gamma").getByRole("link", { name: "Show only this conversation" }).click();
  await expect(group("alpha")).toBeHidden();
  await page.keyboard.press("j");
  await expect(page.getByRole("group").getByText("Claude on gamma.")).toBeVisible();
  await page.keyboard.press("e");
  await expect(page.getByRole("textbox", { name: "Description" })).toHaveValue("About gamma");
  expect(await server.call("activityCount")).toBe(2);
});
