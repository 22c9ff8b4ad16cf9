import type { Page } from "@playwright/test";
import { expectAccessible } from "../support/accessibility";
import { daysAgo, type Home, note } from "../support/home";
import { expect, test } from "../support/playwright";

const entry = (name: string) => `- [${name}](${name}.md) — about ${name}\n`;
const card = (page: Page, name: string) => page.getByRole("article", { name, exact: true });

/** Project notes that are all due, the oldest first. */
function oldNotes(home: Home, count: number) {
  const names = Array.from({ length: count }, (_, at) => `n${at + 1}`);
  const app = home.project("app", { "MEMORY.md": names.map(entry).join("") });
  for (const [at, name] of names.entries()) home.write(app.file(`${name}.md`), note(name), daysAgo(100 - at));
  return { app, names };
}

async function start(page: Page, first = "n1") {
  await expect(page.getByRole("heading", { name: /(?:is|are) due/ })).toBeVisible();
  await page.keyboard.press("s");
  await expect(card(page, first)).toBeVisible();
}

test("twenty cards by keyboard alone, one key each", async ({ home, page, open }) => {
  const { app, names } = oldNotes(home, 23);
  const before = home.snapshot(app.memory);
  await open("/review?view=start");
  await expect(page.getByText("23 notes are due")).toBeVisible();
  await start(page);
  const deleted = names.slice(0, 20).filter((_, at) => at % 4 === 1);
  for (const name of names.slice(0, 20)) {
    await expect(card(page, name)).toContainText("days ago");
    await page.keyboard.press(deleted.includes(name) ? "d" : "k");
  }

  await expect(page.getByRole("list", { name: "Answers" })).toHaveText("15 kept5 deleted");
  await expect(
    page.getByText(`You got back 5 lines and ${deleted.map(entry).join("").length} characters.`),
  ).toBeVisible();
  await expect(page.getByText("3 cards are still due.")).toBeVisible();
  await expectAccessible(page);
  const kept = names.filter((name) => !deleted.includes(name));
  const { "MEMORY.md": _, ...notes } = home.snapshot(app.memory);
  expect(notes).toEqual(Object.fromEntries(kept.map((name) => [`${name}.md`, before[`${name}.md`]])));
  expect(home.read(app.file("MEMORY.md"))).toBe(kept.map(entry).join(""));
  await page.keyboard.press("n");
  await expect(card(page, "n21")).toBeVisible();
});

test("keys faster than the server land on the right cards, and a held key on one", async ({ home, page, open }) => {
  const { app, names } = oldNotes(home, 8);
  await open("/review?view=start");
  await start(page);
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/intent/*", (route) => released.then(() => route.continue()));
  await page.keyboard.type("dkd");
  await expect(card(page, "n4")).toBeVisible();
  await page.keyboard.type("ukl");
  release();
  await expect(card(page, "n5")).toBeVisible();
  for (const _ of [1, 2, 3]) await page.keyboard.down("d");
  await page.keyboard.up("d");
  await page.keyboard.press("f");
  await expect(page.getByRole("list", { name: "Answers" })).toHaveText("2 kept2 deleted1 left for later");
  expect(names.filter((name) => !home.exists(app.file(`${name}.md`)))).toEqual(["n1", "n5"]);
});

test("a review resumes after a restart, and its last step can still be undone", async ({ home, page, open }) => {
  const { app } = oldNotes(home, 5);
  const before = home.snapshot();
  const server = await open("/review?view=start");
  await start(page);
  await page.keyboard.type("kd");
  await expect.poll(async () => (await server.call("review")).left).toBe(3);
  await server.stop("SIGKILL");
  expect(home.exists(app.file("n2.md"))).toBe(false);

  await open("/");
  await expect(page.getByText("Last review just now.")).toBeVisible();
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await expect(card(page, "n3")).toBeVisible();
  await page.keyboard.press("u");
  await expect(card(page, "n2")).toBeVisible();
  expect(home.snapshot()).toEqual(before);
});

test("promote edits the text, shows the diff and keeps AGENTS.md loading", async ({ home, page, open }) => {
  const { app } = oldNotes(home, 2);
  home.write("code/app/AGENTS.md", "House rules.\n");
  await open("/review?view=start");
  await start(page);
  await page.keyboard.press("p");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("radio", { name: /This project's CLAUDE.md/ })).toBeFocused();
  await expect(dialog).toContainText("teammates, once it is committed");
  await dialog.getByLabel("Text", { exact: true }).fill("- Reworded.");
  await expect(dialog).toContainText("+- Reworded.");
  await page.keyboard.press("Control+Enter");
  await expect(card(page, "n2")).toBeVisible();
  expect(home.read("code/app/CLAUDE.md")).toBe("@AGENTS.md\n\n- Reworded.\n");
  expect(home.read(app.file("MEMORY.md"))).toBe(entry("n2"));
  expect(home.exists(app.file("n1.md"))).toBe(false);
});

test("a saved edit answers the card, closing without one does not, and one undo takes back every save", async ({
  home,
  page,
  open,
}) => {
  const { app } = oldNotes(home, 2);
  const before = home.snapshot();
  await open("/review?view=start");
  await start(page);
  const description = page.getByRole("textbox", { name: "Description" });
  await page.keyboard.press("e");
  await expect(description).toBeVisible();
  await page.getByRole("button", { name: /^Close/ }).click();
  await expect(card(page, "n1")).toBeVisible();
  await page.keyboard.press("e");
  await description.fill("A first try");
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Unsaved")).toBeHidden();
  expect(home.read(app.file("n1.md"))).toContain("A first try");
  await description.fill("Still so, in other words");
  await page.keyboard.press("Control+Enter");
  await expect(card(page, "n2")).toBeVisible();
  expect(home.read(app.file("n1.md"))).toContain("description: Still so, in other words\n");
  await page.keyboard.press("u");
  await expect(card(page, "n1")).toBeVisible();
  expect(home.snapshot()).toEqual(before);
});

test("a note is promoted from its own page", async ({ home, page, open }) => {
  const { app } = oldNotes(home, 2);
  const server = await open("/");
  await page.goto(`${server.origin}/project?folder=${await server.folderId(app.memory)}&note=n1.md`);
  await page.getByRole("button", { name: "Promote" }).click();
  await page.getByRole("radio", { name: /Your global/ }).check();
  await expect(page.getByRole("dialog")).toContainText("every future project");
  await page.getByRole("dialog").getByRole("button", { name: "Promote" }).click();
  await expect(page.getByText("Done: Promote n1.md to CLAUDE.md")).toBeVisible();
  expect(home.read(".claude/CLAUDE.md")).toBe("## N1\n\nText of n1.\n");
  expect(home.exists(app.file("n1.md"))).toBe(false);
});

test("a fact is edited in place, and a card is copied as a prompt", async ({ home, page, open, context }) => {
  const app = home.project("app", { "MEMORY.md": "- Port is 80\n- Uses tabs\n" });
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open("/review?view=start");
  await start(page, "Port is 80");
  await page.keyboard.press("e");
  await page.getByLabel("Text in the index").fill("- Port is 8080");
  await page.keyboard.press("Control+s");
  await expect(card(page, "Uses tabs")).toBeVisible();
  expect(home.read(app.file("MEMORY.md"))).toBe("- Port is 8080\n- Uses tabs\n");
  await page.keyboard.press("c");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain(`${app.file("MEMORY.md")} (line 2, version `);
});

test("a rule taught in three projects is promoted once, and one undo brings all back", async ({ home, page, open }) => {
  const wordings = [
    "Never mock the database in integration tests.",
    "Integration tests must hit a real database, no mocking.",
    "Don't mock the database for integration tests.",
  ];
  const projects = wordings.map((body, at) =>
    home.project(`p${at}`, { "MEMORY.md": entry("db"), "db.md": note("db", { type: "feedback", body }) }),
  );
  const before = home.snapshot();
  await open("/review?view=taught");
  const group = page.getByRole("article");
  await expect(group).toContainText("3 copies in 3 projects");
  await expect(group.locator("mark", { hasText: "must hit a real" })).toBeVisible();
  await expectAccessible(page);
  await group.getByRole("button", { name: "Promote once" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Promote" }).click();
  await expect(page.getByText("Nothing is taught twice")).toBeVisible();
  expect(home.read(".claude/CLAUDE.md").match(/integration tests/gi)).toHaveLength(1);
  for (const { file } of projects)
    expect([home.exists(file("db.md")), home.read(file("MEMORY.md"))]).toEqual([false, ""]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(group).toBeVisible();
  expect(home.snapshot()).toEqual(before);
});

test("a swapped rule is marked and stays, and a secret is promoted only on a tick", async ({ home, page, open }) => {
  const projects = ["spaces, not tabs", "tabs, not spaces", "tabs, not spaces"].map((choice, at) =>
    home.project(`p${at}`, { "MEMORY.md": `- Indent source files with ${choice}\n` }),
  );
  await open("/review?view=taught");
  const minority = page.getByRole("listitem").filter({ hasText: "Says otherwise" });
  await expect(minority.locator("mark").first()).toContainText("spaces");
  await expect(minority.getByRole("checkbox")).not.toBeChecked();
  await page.getByRole("button", { name: "Promote once" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Text").press("ControlOrMeta+End");
  await page.keyboard.type(" DB_PASSWORD=Tr0ub4dor9x");
  await expect(dialog).toContainText("The text holds a secret");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(dialog.getByRole("button", { name: "Promote" })).toBeDisabled();
  expect(home.exists(".claude/CLAUDE.md")).toBe(false);
  await dialog.getByLabel("Write the secret too").check();
  await dialog.getByRole("button", { name: "Promote" }).click();
  await expect(page.getByText("Nothing is taught twice")).toBeVisible();
  expect(home.read(".claude/CLAUDE.md")).toContain("tabs, not spaces DB_PASSWORD");
  expect(home.read(projects[0].file("MEMORY.md"))).toContain("spaces, not tabs");
});

test("a review by age can be narrowed by type, and A archives", async ({ home, page, open }) => {
  const { app } = oldNotes(home, 2);
  home.write(app.file("MEMORY.md"), `${entry("n1")}${entry("n2")}- Port is 80\n`);
  await open("/");
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await page.getByRole("link", { name: "By age" }).click();
  await expect(page.getByText("2 notes and 1 index fact are due")).toBeVisible();
  await page.getByLabel("Which type").selectOption("project");
  await expect(page.getByRole("heading", { name: "2 notes are due" })).toBeVisible();
  await page.getByRole("button", { name: "Review 2" }).click();
  await expect(card(page, "n1")).toBeVisible();
  await page.keyboard.press("a");
  await expect.poll(() => home.exists(app.file("archive/n1.md"))).toBe(true);
});

test("a project's page leads to its review, where a duplicate can be compared", async ({ home, page, open }) => {
  oldNotes(home, 2);
  const body = "Fire the big kiln only on the night tariff.";
  const files = { "a.md": note("a", { body }), "b.md": note("b", { body }) };
  home.project("shop", { "MEMORY.md": entry("a") + entry("b"), ...files });
  await open("/");
  await page.getByRole("table").getByRole("link", { name: "shop" }).click();
  await page.getByRole("button", { name: "More for this project" }).click();
  await page.getByRole("menuitem", { name: "Review this memory" }).click();
  await expect(card(page, "b")).toBeVisible();
  await page.getByRole("button", { name: "Compare…" }).click();
  await expect(page.getByRole("dialog").getByRole("button", { name: "Keep only a.md" })).toBeVisible();
});

test("read-only shows what is due and offers no answer", async ({ home, page, open }) => {
  oldNotes(home, 2);
  await open("/review?view=start", "--read-only");
  await expect(page.getByText("2 notes are due")).toBeVisible();
  await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
});
