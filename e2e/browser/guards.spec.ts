import { createServer } from "node:http";
import { note } from "../support/home";
import { expect, test } from "../support/playwright";
import { seed } from "../support/seed";

test("the token leaves the address, no cookie is set, and a page without it shows nothing", async ({
  home,
  open,
  page,
  context,
  browser,
}) => {
  seed(home);
  const server = await open();
  await expect(page.getByRole("table")).toContainText("my_shop");
  expect(page.url()).toBe(`${server.origin}/`);
  expect(await context.cookies()).toEqual([]);

  const stranger = await browser.newPage();
  await stranger.goto(server.origin);
  await expect(stranger.getByRole("heading", { name: "This tab needs a new link" })).toBeVisible();
  expect(await stranger.content()).not.toContain("my_shop");
  const { ticket } = (await server.request("POST", "/api/ui/tickets")).body;
  await stranger.goto(`${server.origin}/?ticket=${ticket}`);
  await expect(stranger.getByRole("table")).toContainText("my_shop");
  await stranger.close();
});

test("another site can neither read nor frame the dashboard", async ({ home, page }) => {
  const server = await home.serve();
  const site = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end(`<iframe src="${server.url}"></iframe>`),
  );
  await new Promise((ready) => site.listen(0, "127.0.0.1", ready));
  await page.goto(`http://127.0.0.1:${site.address().port}/`);
  site.close().closeAllConnections();
  const read = ({ origin, token }) =>
    fetch(`${origin}/api/folders`, { headers: { Authorization: `Bearer ${token}` } }).then(
      () => "read",
      () => "refused",
    );
  expect(await page.evaluate(read, { origin: server.origin, token: server.token })).toBe("refused");
  expect(page.frames().map((frame) => frame.url())).not.toContain(`${server.origin}/`);
});

test("hostile text stays text, and nothing remote loads", async ({ home, open, page }) => {
  const tag = "<img src=x onerror=alert(1)>";
  const body = `${tag}\n\n<script>alert(2)</script>\n\n[click](javascript:alert(3)) ![pixel](https://example.invalid/p.png)`;
  home.project("100% #1 & co", { "MEMORY.md": "- [It](a%20%231%25.md) — x\n", "a #1%.md": note(`"${tag}"`, { body }) });
  page.on("dialog", () => expect.soft("an alert").toBe("no alert"));
  await open();
  await page.getByRole("table").getByRole("link", { name: "100% #1 & co" }).click();
  await page.getByRole("navigation", { name: "This project" }).getByRole("link", { name: "Index" }).click();
  const article = page.getByRole("article");
  await article.getByRole("link", { name: "It", exact: true }).click();
  await expect(article.getByRole("heading", { level: 2 }).first()).toHaveText(tag);
  await expect(article).toContainText("<script>alert(2)</script>");
  await expect(article).toContainText("[image: pixel]");
  await expect(page.locator("main img, main script, a[href^=javascript]")).toHaveCount(0);
  const inject = () =>
    document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" })) ?? window.ran;
  expect(await page.evaluate(inject)).toBeUndefined();
});

test("a slow note falls back to plain text, and an unreadable one names its cause", async ({ home, open, page }) => {
  home.project("app", {
    "deep.md": `${"> ".repeat(5000)}deep`,
    "brackets.md": "[a](".repeat(20_000),
    "blob.md": Buffer.from([1, 0, 0, 0, 2]),
  });
  await open("/notes?sort=name");
  for (const text of ["it is a binary file", "Shown as plain text", "> > > deep"]) {
    await page.getByRole("table", { name: "Notes" }).waitFor();
    await page.keyboard.press("j");
    await expect(page.getByRole("article")).toContainText(text);
  }
});

test("a repository's link out of itself shows only once trusted", async ({ home, open, page }) => {
  home.project("cloned", { "MEMORY.md": "- a fact\n" });
  home.write("private/diary.md", "Dear diary.\n");
  home.write("code/cloned/CLAUDE.md", "@../../private/diary.md\n");
  await open();
  await page.getByRole("table").getByRole("link", { name: "cloned" }).click();
  await page.getByRole("link", { name: "What Claude loads here" }).click();
  await page
    .getByRole("table")
    .getByRole("link", { name: /diary.md/ })
    .click();
  await expect(page.getByRole("article")).toContainText("you have not trusted");
  await expect(page.getByText("Dear diary.")).toHaveCount(0);
  await page.getByRole("button", { name: "Trust it and show it" }).click();
  await expect(page.getByText("Dear diary.")).toBeVisible();
});

test("an unknown address has its own page", async ({ open, page }) => {
  await open("/no/such/page");
  await page.getByRole("link", { name: "Go to the overview" }).click();
  await expect(page).toHaveTitle("Overview · Memory");
});
