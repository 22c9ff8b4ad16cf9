import { expectAccessible } from "../support/accessibility";
import { daysAgo, note } from "../support/home";
import { expect, test } from "../support/playwright";

const LOGS = ["session-2020-01-01.md", "session-2020-01-02.md", "session-2020-01-03.md", "session-2020-01-04.md"];
const DOUBTED = ["billing.md", "search.md"];
const entry = (path) => `- [${path}](${path}) — about it\n`;

function app(home) {
  const made = home.project("app");
  home.write(made.file("MEMORY.md"), [...LOGS, ...DOUBTED].map(entry).join(""), daysAgo(60));
  for (const path of LOGS) home.write(made.file(path), note(path, { body: `Work of ${path}.` }), daysAgo(60));
  for (const path of DOUBTED)
    home.write(made.file(path), note(path, { body: `The ${path} rewrite is in progress.` }), daysAgo(60));
  return made;
}

test("the overview leads to a clean-up by keyboard, which ends", async ({ home, page, open }) => {
  const { file } = app(home);
  const heading = (name) => page.getByRole("heading", { name });
  const settled = () => expect(page.locator("section[aria-busy=false]")).toBeVisible();
  await open("/");
  await expect(heading(/^2 decisions wait, about 2 minutes/)).toBeVisible();
  await page.getByRole("link", { name: "Start review" }).click();

  await expect(heading(/app: 4 session logs take \d+% of the index/)).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByText("Work of session-2020-01-01.md.")).toBeVisible();
  await page.keyboard.press("x");
  await expect(page.getByRole("button", { name: "Archive 3" })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Apply" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("blockquote")).toHaveText("The billing.md rewrite is in progress.");
  expect(home.read(file("MEMORY.md"))).toBe([LOGS[0], ...DOUBTED].map(entry).join(""));

  await settled();
  await page.keyboard.press("k");
  await expect(page.getByRole("list", { name: "What you did" })).toHaveText("Archive 3 memoriesKeep 2 memories");
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  await page.keyboard.press("u");
  await settled();
  await page.keyboard.press("k");
  await expect(heading("Review finished")).toBeVisible();
  await page.getByRole("link", { name: "Overview" }).click();
  await expect(page.getByText("Nothing needs a decision.")).toBeVisible();
  await expect(page.getByText(/in progress/)).toHaveCount(0);
  expect(home.json("review")).toEqual({ decisions: [] });
});

test("a doubted note is edited in place, and Later keeps a decision waiting", async ({ home, page, open }) => {
  const { file } = app(home);
  await open("/");
  await page.getByRole("link", { name: "Start review" }).click();
  await expect(page.getByRole("heading", { name: /session logs/ })).toBeVisible();
  await page.keyboard.press("l");
  await expect(page.getByRole("blockquote")).toBeVisible();
  await page.keyboard.press("e");
  await page
    .getByRole("textbox", { name: /^(?:Fact|Rule|Text|What)/ })
    .first()
    .fill("The billing rewrite shipped.");
  await page.keyboard.press("ControlOrMeta+s");
  await page.getByRole("button", { name: "Keep the entry" }).click();
  await expect.poll(() => home.read(file("billing.md"))).toContain("shipped");
  await expect(page.getByRole("list", { name: "In this decision" })).not.toContainText("billing.md");

  const [logs] = home.json("review").decisions;
  expect(logs).toMatchObject({ kind: "logs", files: LOGS.map(file) });
  expect(Object.keys(logs.versions)).toEqual(logs.files);
});

test("U pressed while an answer is on its way takes that answer back", async ({ home, page, open }) => {
  app(home);
  await open("/");
  await page.getByRole("link", { name: "Start review" }).click();
  await expect(page.locator("section[aria-busy=false]")).toContainText("session logs");
  let letThrough = () => {};
  const held = new Promise((resolve) => (letThrough = resolve));
  await page.route("**/intent/answerDecision", (route) => held.then(() => route.continue()));
  const undone = page.waitForResponse("**/intent/reviewUndo");

  await page.keyboard.press("k");
  await page.keyboard.press("u");
  letThrough();

  expect((await undone).ok()).toBe(true);
  await expect(page.locator("section[aria-busy=false]")).toContainText("session logs");
  expect(home.json("review").decisions).toHaveLength(2);
});
