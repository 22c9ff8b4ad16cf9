import { rmSync } from "node:fs";
import type { Page } from "@playwright/test";
import { Transcript } from "@/lib/cli/demo/transcript";
import { facts } from "../support/findings";
import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";

const RULE = "Never mock the database.";
const RULE_NOTE = note("testing", { type: "feedback", description: "How we test", body: RULE });
const QUESTION = "I told you not to use mocked databases";
const LOADS = "It loads every time";
const entry = (hook: string) => `- [Testing](testing.md) — ${hook}\n`;
const verdict = (page: Page, name: string | RegExp) => page.getByRole("article", { name });

async function ask(page: Page) {
  await page.getByLabel("In the project").selectOption({ label: "app" });
  await page.getByLabel("What Claude should have known").fill(QUESTION);
}

/** Clicks a verdict's fix, and agrees to the preview if it has one. */
async function fix(page: Page, headline: string | RegExp, label: string, { previewed = false } = {}) {
  await verdict(page, headline).getByRole("button", { name: label }).click();
  if (previewed)
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^Apply/ })
      .click();
}

test("it loads every time: the rule can go in the entry, or into a prompt for a hook", async ({ home, open, page }) => {
  const app = home.project("app", { "testing.md": RULE_NOTE, "MEMORY.md": entry("database mocks") });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await open("/why");
  await ask(page);
  await expect(verdict(page, LOADS).getByRole("button", { name: /Promote/ })).toBeVisible();
  await fix(page, LOADS, "Copy a prompt for a hook");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(RULE);
  await fix(page, LOADS, "Put the rule in its entry");
  await expect.poll(() => home.read(app.file("MEMORY.md"))).toBe(entry(RULE));
  await page.reload();
  await expect(page.getByLabel("What Claude should have known")).toHaveValue(QUESTION);
  await expect(verdict(page, LOADS)).toBeVisible();
});

test("the rule put in an entry is the whole rule, whichever part of the note matched", async ({ home, open, page }) => {
  const body = "Tests talk to\na real Postgres.\n\n**Why:** a mocked database hid a bug.";
  const app = home.project("app", { "testing.md": note("testing", { body }), "MEMORY.md": entry("database mocks") });
  await open("/why");
  await ask(page);
  await fix(page, LOADS, "Put the rule in its entry");
  await expect.poll(() => home.read(app.file("MEMORY.md"))).toBe(entry("Tests talk to a real Postgres."));
});

test("its entry loads but does not mention this", async ({ home, open, page }) => {
  const app = home.project("app", { "testing.md": RULE_NOTE, "MEMORY.md": entry("how we test") });
  await open("/why");
  await ask(page);
  await fix(page, "Its entry loads, but does not mention this", "Mention it in the entry");
  await expect(verdict(page, LOADS)).toBeVisible();
  expect(home.read(app.file("MEMORY.md"))).toBe(entry(`how we test; ${RULE}`));
});

test("its entry is past the cut", async ({ home, open, page }) => {
  const filler = Array.from({ length: 210 }, (_, i) => `- Fact ${i}\n`).join("");
  const app = home.project("app", { "testing.md": RULE_NOTE, "MEMORY.md": filler + entry(RULE) });
  await open("/why");
  await ask(page);
  await fix(page, "Its entry is past the cut", "Move it above the cut", { previewed: true });
  await expect(verdict(page, LOADS)).toBeVisible();
  expect(home.json("context", app.dir).index).toContain(RULE);
  expect(home.read(app.file("MEMORY.md")).replace(entry(RULE), "")).toBe(filler);
});

test("nothing points to it", async ({ home, open, page }) => {
  home.project("app", { "testing.md": RULE_NOTE, "MEMORY.md": "# Memory\n" });
  await open("/why");
  await ask(page);
  await fix(page, "Nothing points to it", "Add an entry");
  await expect(verdict(page, LOADS)).toBeVisible();
});

const ELSEWHERE = [
  { headline: "It is in another project", folder: "other", label: "Copy to app", stays: true },
  { headline: "It is in an agent’s memory", folder: "agent", label: "Copy to app", stays: true },
  { headline: "It is in a stranded folder", folder: "gone", label: "Move to app", stays: false },
];
for (const { headline, folder, label, stays } of ELSEWHERE) {
  test(headline.toLowerCase(), async ({ home, open, page }) => {
    const app = home.project("app", { "MEMORY.md": "# Memory\n" });
    const dir = folder === "agent" ? `${home.config}/agent-memory/tester` : home.project(folder).memory;
    home.write(`${dir}/testing.md`, RULE_NOTE);
    home.write(`${dir}/MEMORY.md`, entry(RULE));
    rmSync(home.path("code/gone"), { recursive: true, force: true });
    await open("/why");
    await ask(page);
    await fix(page, headline, label, { previewed: !stays });
    await expect(verdict(page, LOADS)).toBeVisible();
    expect([home.read(app.file("testing.md")), home.exists(`${dir}/testing.md`)]).toEqual([RULE_NOTE, stays]);
  });
}

test("another project's CLAUDE.md says it, and saving it here warns of a full index", async ({ home, open, page }) => {
  home.project("app", { "MEMORY.md": facts(200) });
  home.write(`${home.project("other", { "a.md": "A" }).dir}/CLAUDE.md`, `${RULE}\n`);
  await open("/why");
  await ask(page);
  await fix(page, "It is in another project", "Copy to app");
  await expect(page.getByRole("dialog")).toContainText("will no longer load");
});

test("memory is off here", async ({ home, open, page }) => {
  const app = home.project("app", { "testing.md": RULE_NOTE, "MEMORY.md": entry(RULE) });
  const settings = home.write(`${app.dir}/.claude/settings.local.json`, '{ "autoMemoryEnabled":  false }\n');
  await open("/why");
  await ask(page);
  await expect(verdict(page, "It is saved, but memory is off here")).toBeVisible();
  await page.getByRole("button", { name: "Turn memory on" }).click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Apply/ })
    .click();
  await expect(verdict(page, LOADS)).toBeVisible();
  expect(home.read(settings)).toBe('{ "autoMemoryEnabled":  true }\n');
});

test("it was deleted", async ({ home, open, page }) => {
  const app = home.project("app", { "testing.md": RULE_NOTE, "MEMORY.md": entry("how we test") });
  home.run("snapshot");
  rmSync(app.file("testing.md"));
  await open("/why");
  await ask(page);
  await fix(page, /^It was deleted on \d+ \w+ \d{4}$/, "Restore");
  await expect(verdict(page, /Its entry loads/)).toBeVisible();
  expect(home.read(app.file("testing.md"))).toBe(RULE_NOTE);
});

test("only a transcript still has it", async ({ home, open, page }) => {
  const app = home.project("app", { "MEMORY.md": "# Memory\n" });
  const talk = new Transcript({ cwd: app.dir, at: daysAgo(2) }).says("Remember this.");
  talk.write(app.file("testing.md"), RULE_NOTE).save(home.slugDir(app.dir));
  await open("/why");
  await ask(page);
  await fix(page, /^It was deleted some time after/, "Restore");
  await expect.poll(() => home.exists(app.file("testing.md")) && home.read(app.file("testing.md"))).toBe(RULE_NOTE);
});

test("it is inside a comment", async ({ home, open, page }) => {
  const app = home.project("app", { "MEMORY.md": `<!-- ${RULE} -->\n\n- Deploy on Fridays\n` });
  await open("/why");
  await ask(page);
  await fix(page, "It is inside a comment", "Save it as a note");
  await expect(verdict(page, LOADS)).toBeVisible();
  expect(home.json("context", app.dir).index).toContain(RULE);
});

test("Claude took it out of the index", async ({ home, open, page }) => {
  const app = home.project("app", { "MEMORY.md": "- Deploy on Fridays\n" });
  const edit = new Transcript({ cwd: app.dir, at: daysAgo(2) }).says("Tidy up.");
  edit.edit(app.file("MEMORY.md"), `- ${RULE}\n- Deploy on Fridays\n`, `- ${RULE}\n`, "").save(home.slugDir(app.dir));
  await open("/why");
  await ask(page);
  await expect(verdict(page, /^It was deleted on/)).toContainText("taken out by Claude");
  await fix(page, /^It was deleted on/, "Save it again");
  await expect(verdict(page, LOADS)).toBeVisible();
});

test("it was never saved", async ({ home, open, page }) => {
  const app = home.project("app", { "MEMORY.md": "- Deploy on Fridays\n" });
  await open("/why");
  await ask(page);
  await fix(page, "It was never saved", "Save it now");
  await expect(verdict(page, LOADS)).toBeVisible();
  expect(home.json("context", app.dir).index).toContain(QUESTION);
});

test("a read-only dashboard gives the verdict and no fix", async ({ home, open, page }) => {
  home.project("app", { "testing.md": RULE_NOTE, "MEMORY.md": "# Memory\n" });
  await open("/why", "--read-only");
  await ask(page);
  await expect(verdict(page, "Nothing points to it")).toBeVisible();
  await expect(page.getByRole("button", { name: /Add an entry|Save it now/ })).toHaveCount(0);
});

test("a note shows its origin, and its use as conversations go on", async ({ home, open, page }) => {
  const app = home.project("app", { "testing.md": RULE_NOTE, "MEMORY.md": entry(RULE) });
  const file = app.file("testing.md");
  const slug = home.slugDir(app.dir);
  new Transcript({ cwd: app.dir, at: daysAgo(3) }).says("Stop <b>mocking</b> it.").write(file, RULE_NOTE).save(slug);
  await open("/why");
  await ask(page);
  await verdict(page, LOADS).getByRole("link", { name: "testing" }).click();
  const use = page.getByRole("region", { name: "Use and origin" });
  await expect(use).toContainText(/not opened in the 1 conversation on disk since \d+ \w+/);
  await expect(use.getByRole("blockquote")).toHaveText("Stop <b>mocking</b> it.");
  new Transcript({ cwd: app.dir, at: daysAgo(0) }).says("Add a test.").read(file).save(slug);
  await expect(use).toContainText("opened in 1 of the 2 conversations on disk");
});

test("most of the words are only near, and one answer leads", async ({ home, open, page }) => {
  home.project("app", { "MEMORY.md": "- Use pnpm to install packages\n" });
  home.project("other", { "MEMORY.md": "- Install packages offline\n" });
  await open("/why");
  await page.getByLabel("In the project").selectOption({ label: "app" });
  await page.getByLabel("What Claude should have known").pressSequentially("use yarn to install packages");
  await expect(page.getByRole("article")).toHaveCount(1);
  await expect(verdict(page, "Only near: something like it loads")).toContainText("It does not say “yarn”.");
  await page.getByText("1 more may be related").click();
  await expect(verdict(page, "Only near: it is in another project")).toBeVisible();
  await fix(page, "Only near: something like it loads", "Save it now");
  await expect(verdict(page, LOADS)).toContainText("yarn");
});
