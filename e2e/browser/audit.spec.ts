import { rmSync } from "node:fs";
import { expectAccessible } from "../support/accessibility";
import { FAKE_SECRETS } from "../support/findings";
import { note } from "../support/home";
import { expect, test } from "../support/playwright";

const RULE = "Run integration tests against a real Postgres database, never a mocked connection.";
const rowWith = (page, text) =>
  page
    .getByRole("list", { name: /findings/i })
    .getByRole("listitem")
    .filter({ hasText: text });

test("one click repairs a finding", async ({ home, open, page }) => {
  const { file } = home.project("shop", {
    "MEMORY.md": "- [Steps](deploy_steps.md) — how\n",
    "deploy-steps.md": note("steps"),
  });
  await open();
  await page.getByRole("button", { name: "Point it at deploy-steps.md" }).click();
  await expect(page.getByText("Nothing needs your attention.")).toBeVisible();
  expect(home.read(file("MEMORY.md"))).toBe("- [Steps](deploy-steps.md) — how\n");
});

test("Fix all previews one plan across projects and is one undo", async ({ home, open, page }) => {
  const shop = home.project("shop", { "MEMORY.md": "- A fact\n", "a.md": note("a"), "b.md": note("b") });
  const blog = home.project("blog", { "pr.md": note("pr", { description: "Fix for PR #77" }) });
  const before = home.snapshot();
  await open();
  await page.getByRole("button", { name: "2 notes are out of Claude's reach" }).click();
  await expect(page.getByRole("link", { name: "shop › b.md" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Fix all (3)" }).click();
  await expect(page.getByRole("dialog")).toContainText('description: "Fix for PR #77"');
  expect(home.snapshot()).toEqual(before);
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Nothing needs your attention.")).toBeVisible();
  expect(home.read(shop.file("MEMORY.md"))).toContain("(b.md)");
  expect(home.read(blog.file("pr.md"))).toContain('"Fix for PR #77"');
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("button", { name: "Fix all (3)" })).toBeVisible();
  expect(home.snapshot()).toEqual(before);
});

test("Fix all counts what it does, leaves logs alone, and skips what is unticked", async ({ home, open, page }) => {
  const long = Array.from({ length: 230 }, (_, i) => `- Fact ${i}\n`).join("");
  const shop = home.project("shop", { "MEMORY.md": "- A fact\n", "a.md": note("a"), "story-12.md": note("story") });
  const blog = home.project("blog", { "MEMORY.md": long, "pr.md": note("pr", { description: "Fix for PR #77" }) });
  await open();
  await page.getByRole("button", { name: "Fix all (3)" }).click();
  const dialog = page.getByRole("dialog", { name: "Fix 3 findings" });
  await expect(dialog.getByRole("group", { name: "blog" }).getByRole("checkbox")).toHaveCount(2);
  await expectAccessible(page);
  await dialog.getByRole("checkbox", { name: /too long to load whole/ }).uncheck();
  await page.getByRole("dialog", { name: "Fix 2 findings" }).getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Done: Fix 2 findings")).toBeVisible();
  expect(home.read(blog.file("MEMORY.md"))).toBe(long);
  expect(home.read(blog.file("pr.md"))).toContain('"Fix for PR #77"');
  expect(home.read(shop.file("MEMORY.md"))).toBe("- A fact\n- [a](a.md) — About a\n");
});

test("a dismissed finding can be brought back, and returns when its file changes", async ({ home, open, page }) => {
  const { file } = home.project("shop", { "MEMORY.md": "- A fact\n", "a.md": note("a") });
  await open();
  const row = rowWith(page, "Nothing leads to this note");
  const dismiss = async () => {
    await row.getByRole("button", { name: "More actions" }).click();
    await page.getByRole("menuitem", { name: "Dismiss" }).click();
    await expect(row).toBeHidden();
  };
  await dismiss();
  await page.getByRole("button", { name: "1 dismissed" }).click();
  await page.getByRole("button", { name: "Bring back" }).click();
  await dismiss();
  home.write(file("a.md"), note("a", { body: "Changed." }));
  await expect(row.getByRole("button", { name: "Add an entry" })).toBeVisible();
});

test("redacting removes a secret from every file and from history", async ({ home, open, page }) => {
  const secret = FAKE_SECRETS.github;
  const text = (value) => note("ci", { body: `Push with ${value} from CI.` });
  const shop = home.project("shop", { "ci.md": text(secret) });
  const blog = home.project("blog", { "MEMORY.md": "- A fact\n" });
  const server = await open();
  const path = `/api/folders/${await server.folderId(blog.memory)}/files/MEMORY.md`;
  await server.request("PUT", path, { ...(await server.request("GET", path)).body, text: `- Token: ${secret}\n` });
  const stored = () => JSON.stringify(home.snapshot.call({ state: "none" }, home.state));
  expect(stored()).toContain(secret);
  await page.getByRole("button", { name: "2 secrets are written down" }).click();
  await expect(page.getByText("Holds a GitHub token.")).toHaveCount(2);
  await expect(page.locator("body")).not.toContainText(secret);
  await page.getByRole("button", { name: "Redact" }).first().click();
  await expect(page.getByRole("dialog")).toContainText(/transcripts.*Rotate it/);
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Redacted here and in history.")).toBeVisible();
  expect(home.read(shop.file("ci.md"))).toBe(text("REDACTED"));
  expect(home.read(blog.file("MEMORY.md"))).toBe("- Token: REDACTED\n");
  expect(stored()).not.toContain(secret);
});

test("duplicates are compared side by side and merged", async ({ home, open, page }) => {
  const { file } = home.project("shop", {
    "a.md": note("a", { body: RULE }),
    "b.md": note("b", { body: `${RULE}\n\nPort 5433.` }),
  });
  await open();
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(
    page
      .getByRole("region", { name: file("b.md") })
      .locator("mark")
      .last(),
  ).toContainText("Port 5433.");
  await page.getByRole("button", { name: "Merge into a.md" }).click();
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Nothing needs your attention.")).toBeVisible();
  expect(home.read(file("a.md"))).toContain("Port 5433.");
  expect(home.exists(file("b.md"))).toBe(false);
});

test("a project's prompt names its files and doubts, and read-only offers no fix", async ({
  home,
  open,
  page,
  context,
}) => {
  const body = "The migration is in progress.";
  const shop = home.project("shop", { "MEMORY.md": "- A fact\n", "a.md": note("a", { body, modified: "2024-03-01" }) });
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open("/", "--read-only");
  await rowWith(page, "in progress").getByRole("link", { name: "Open" }).click();
  await expect(page.getByRole("region", { name: "Findings in this file" })).toContainText("in progress");
  await expect(page.getByRole("article").getByText(/Nothing (points to it|leads to this note)/)).toHaveCount(1);
  await expect(page.getByRole("button", { name: "Add an entry" })).toBeHidden();
  await page.goto(page.url().replace(/&.*/, ""));
  await page.getByRole("button", { name: "Copy as prompt" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain(`${shop.file("a.md")}\n  - Line 9: Says “in progress”`);
});

test("a dead link to a note in the trash offers to restore it", async ({ home, open, page }) => {
  const index = "- [A](a.md) — first\n- [B](b.md) — second\n";
  const { file } = home.project("shop", { "MEMORY.md": index, "a.md": note("a"), "b.md": note("b") });
  const before = home.read(file("a.md"));
  home.run("snapshot");
  rmSync(file("a.md"));
  await open();
  await rowWith(page, "leads nowhere").getByRole("button", { name: "Restore the note" }).click();
  await expect(page.getByText("Nothing needs your attention.")).toBeVisible();
  expect([home.read(file("a.md")), home.read(file("MEMORY.md"))]).toEqual([before, index]);
});

test("the palette fixes all and downloads a backup", async ({ home, open, page }) => {
  const { file } = home.project("shop", { "MEMORY.md": "- A fact\n", "a.md": note("a") });
  await open();
  await page.getByRole("table").waitFor();
  const choose = async (text) => {
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("combobox").fill(text);
    await page.keyboard.press("Enter");
  };
  await choose("fix all");
  await expect(page.getByRole("button", { name: "Apply" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect.poll(() => home.read(file("MEMORY.md"))).toContain("(a.md)");
  const download = page.waitForEvent("download");
  await choose("download backup");
  expect((await download).suggestedFilename()).toMatch(/\.zip$/);
});
