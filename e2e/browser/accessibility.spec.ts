import { expectAccessible, expectToFit } from "../support/accessibility";
import { note } from "../support/home";
import { expect, test } from "../support/playwright";

const LONG = "aVeryLongNameWithNoPlaceToBreak".repeat(3);
const HEBREW = "תמיד להריץ את הבדיקות מול מסד נתונים אמיתי לפני כל שחרור של גרסה חדשה";
const JAPANESE = "統合テストでは本物のデータベースを使い、モックに置き換えないこと。".repeat(3);

/** A view's address, and text that shows once it has loaded. */
type View = [address: string, ready: string | RegExp];

async function visit(page, [address, ready]: View) {
  // The page's own router is several times quicker than loading it again.
  await page.getByRole("main").getByRole("heading").first().waitFor();
  await page.evaluate(`next.router.push(${JSON.stringify(address)})`);
  await page.waitForURL((url) => url.href === new URL(address, url).href);
  await page.getByText(ready).filter({ visible: true }).first().waitFor();
  await expect(page.getByText("Loading…")).toHaveCount(0);
}

async function command(page, text: string) {
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("dialog", { name: "Go to" }).getByRole("combobox").fill(text);
  await page.getByRole("option", { name: text }).first().click();
}

async function openDemo({ home, open }) {
  // The demo's home then goes with ours.
  Object.assign(home.env, { TMPDIR: home.dir, TEMP: home.dir });
  const folders = await (await open("/", "--demo")).folders();
  const at = (name) => `/project?folder=${folders.find(({ path }) => new RegExp(`${name}.memory$`).test(path)).id}`;
  return { kiln: at("kiln-log"), tidepool: at("tidepool"), rule: `${at("tidepool")}&note=ask-before-pushing.md` };
}

test.use({ viewport: { width: 1280, height: 800 } });
test.describe.configure({ timeout: 180_000 });

test("every page of the demo has a title, passes axe and fits a small window", async ({ home, open, page }) => {
  const { kiln, tidepool, rule } = await openDemo({ home, open });
  const views: [title: string, ...View][] = [
    ["Overview", "/", "Holds a GitHub token"],
    ["kiln-log", `${kiln}&note=MEMORY.md&line=201`, "Claude stops reading here"],
    ["tidepool", `${tidepool}&view=loads`, "exactly as Claude gets it"],
    ["ask-before-pushing · tidepool", rule, "How to apply"],
    ["ask-before-pushing · tidepool", `${rule}&edit=1`, "Save"],
    ["All notes", "/notes", /\d+ shown/],
    ["Timeline", "/timeline", "Holds a doubted note"],
    ["Rules", "/rules", "How to apply:"],
    ["Search", "/search?q=test", /\d+ matches/],
    ["Review", "/review?view=start", "Due by project"],
    ["Activity", "/activity", /MEMORY\.md|\.md/],
    ["Lost and found", "/lost", "No longer loaded"],
    ["Why didn’t Claude know?", "/why?q=never+push+without+asking", "ask-before-pushing"],
    ["Backup and sync", "/backup", "Back up everything"],
    ["Settings", "/settings", "Keep also dates"],
    ["Page not found", "/nowhere", "There is no page"],
  ];
  for (const [title, ...view] of views) {
    await visit(page, view);
    await expect.soft(page).toHaveTitle(`${title} · Memory`);
    await expectAccessible(page, view[0]);
    await expectToFit(page, view[0]);
  }
});

test("the main dialogs pass axe, fit a small window and give the focus back", async ({ home, open, page }) => {
  const { kiln, rule } = await openDemo({ home, open });
  const button = (name) => () => page.getByRole("button", { name }).first().press("Enter");
  const check = async (name: string | RegExp, openIt: () => Promise<unknown>) => {
    await openIt();
    const dialog = page.getByRole("dialog", { name });
    await dialog.waitFor();
    await expect(dialog.getByText("Loading…")).toHaveCount(0);
    await expectAccessible(page, `${name}`, "[role=dialog]");
    await expectToFit(page, `${name}`);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(page.locator(":focus"), `${name}`).toBeVisible();
  };
  await check(/\w/, button(/^Fix all/));
  await check("Go to", button(/^Go to/));
  await check("Keys on this page", button("Keyboard shortcuts"));
  await visit(page, [rule, "How to apply"]);
  await check(/^Promote/, button("Promote"));
  await check(/^Rename/, () => page.keyboard.press("F2"));
  await check(/^Move/, () => command(page, "Move this note"));
  await visit(page, [`${kiln}&note=MEMORY.md`, "Jump to the cut"]);
  await check(/^Fit/, () => command(page, "Fit the index"));
  await visit(page, ["/lost", "No longer loaded"]);
  await check(/^Reconnect/, button("Reconnect birdcount"));
  await visit(page, ["/review?view=start", "Due by project"]);
  await button("Review tidepool")();
  await page.locator("main .markdown").first().waitFor();
  await expectAccessible(page, "a review’s card");
  await expectToFit(page, "a review’s card");
});

test("long paths, CJK and right-to-left text fit a small window", async ({ home, open, page }) => {
  const body = `${HEBREW}\n\n**Why:** \`${LONG}\`\n**How to apply:** https://example.com/${LONG}`;
  const { memory } = home.project(LONG, {
    "MEMORY.md": `- [${HEBREW}](rtl.md) — ${LONG}\n- [${JAPANESE}](${LONG}-gone.md)\n`,
    "rtl.md": note(HEBREW, { type: "feedback", description: HEBREW, body }),
    [`${LONG}.md`]: note(LONG, { type: LONG, description: JAPANESE, body: `${JAPANESE} [[${HEBREW}]]` }),
  });
  home.write(`code/${LONG}/CLAUDE.md`, "Be brief.\n");
  home.write(`${home.slugDir(home.path(`code/gone${LONG}`))}/memory/MEMORY.md`, `- ${LONG}\n`);
  const project = `/project?folder=${await (await open()).folderId(memory)}`;
  const views: View[] = [
    ["/", "leads nowhere"],
    [project, "leads nowhere"],
    [`${project}&tab=map`, "Unreachable"],
    [`${project}&note=MEMORY.md`, "leads nowhere"],
    [`${project}&note=MEMORY.md&edit=1`, "Add a line"],
    [`${project}&view=loads`, "exactly as Claude gets it"],
    [`${project}&note=rtl.md`, "How to apply"],
    ["/timeline", "Holds a doubted note"],
    [`/search?q=${LONG}`, /\d+ matches/],
    ["/review", "What needs a decision"],
    ["/lost", "No longer loaded"],
    [`/why?q=${LONG}`, "Its entry"],
    ["/settings", "Where we look"],
    [`${project}&note=${LONG}.md`, "Nothing points to it, so"],
  ];
  for (const view of views) {
    await visit(page, view);
    await expectToFit(page, view[0]);
  }
  await expect(page.locator(".markdown")).toHaveAttribute("lang", "ja");
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page, "a note in a narrow window");
  await page.getByRole("button", { name: "Menu" }).click();
  await expectAccessible(page, "the menu of a narrow window");
});
