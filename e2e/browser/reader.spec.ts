import { expectAccessible } from "../support/accessibility";
import { note } from "../support/home";
import { expect, test } from "../support/playwright";

const TOKEN = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
const PIECE = TOKEN.slice(8, 20);

const button = (page, name) => page.getByRole("button", { name }).first();
const tab = (page, name) => page.getByRole("navigation", { name: "Views of this file" }).getByRole("link", { name });

async function type(page, text) {
  await button(page, /^Go to/).click();
  await page.getByRole("dialog").getByRole("combobox").pressSequentially(text);
}

async function goTo(page, text, option = text) {
  await type(page, text);
  await page.getByRole("option", { name: option }).first().click();
}

test("a secret is masked in every view until revealed, and a save keeps it whole", async ({ home, open, page }) => {
  const text = note("release", { description: `Use ${TOKEN}`, body: `Push with \`${TOKEN}\` today.` });
  const { file } = home.project("shop", {
    "MEMORY.md": `- [Release](release.md) — with ${TOKEN}\n- The bot has ${TOKEN}\n`,
    "release.md": text.replace("metadata:", `token: ${TOKEN}\nmetadata:`),
  });
  const original = home.read(file("release.md"));
  const article = page.getByRole("article");
  const expectMasked = async (words, within = article) => {
    await expect(within).toContainText(words);
    expect(await page.content()).not.toContain(PIECE);
  };
  await open();
  await type(page, "push with");
  await expectMasked("Push with ••••••••", page.getByRole("dialog"));
  await page.keyboard.press("Enter");
  await expectMasked(/Use •{8}.*Push with •{8} today.*token\s*•{8}/);
  await expectAccessible(page);
  await tab(page, "Raw").click();
  await expectMasked("description: Use ••••••••");
  await button(page, "Reveal secrets").click();
  await expect(article).toContainText(`description: Use ${TOKEN}`);
  await button(page, "Hide secrets").click();

  await article.getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByRole("textbox", { name: "Description" }).press("End");
  await page.keyboard.type(" once");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect.poll(() => home.read(file("release.md"))).toContain(`Use ${TOKEN} once`);
  expect(home.read(file("release.md")).split(TOKEN)).toHaveLength(original.split(TOKEN).length);
  await tab(page, "History").click();
  await expectMasked(/Changed: Use •{8} once.*description: Use •{8} once/);
  await button(page, "Reveal secrets").click();
  await expect(article).toContainText(`Use ${TOKEN} once`);

  await tab(page, "Formatted").click();
  await button(page, "Reveal secrets").click();
  await article.getByRole("link", { name: "line 1", exact: true }).click();
  await expectMasked("The bot has ••••••••");
  await page.getByRole("link", { name: /^What (?:Claude )?loads/ }).click();
  await expectMasked(/exactly as Claude gets it.*The bot has •{8}/s);
  await page.goBack();
  await page.goBack();
  await expectMasked("Push with ••••••••");

  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await goTo(page, "Open the trash");
  await button(page, /^release.md/).click();
  await expectMasked("Push with `••••••••`", page.getByRole("main"));
});

test("the review masks secrets in decisions, cards and repeated rules", async ({ home, open, page }) => {
  const rule = note("deploy", { type: "feedback", description: `Use ${TOKEN}`, body: `Always deploy with ${TOKEN}.` });
  const files = { "MEMORY.md": `- [Deploy](deploy.md)\n- [Gone](gone.md) — had ${TOKEN}\n`, "deploy.md": rule };
  home.project("shop", files);
  home.project("blog", files);
  const main = page.getByRole("main");
  const expectMasked = async (words) => {
    await expect(main).toContainText(words);
    expect(await page.content()).not.toContain(PIECE);
  };
  await open();
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Review" }).click();
  await main.getByRole("button", { name: /^deploy/ }).click();
  await expectMasked("Always deploy with ••••••••");
  await button(page, "Reveal secrets").click();
  await expect(main).toContainText(`Always deploy with ${TOKEN}`);
  await main.getByText("shop: 1 link leads nowhere").click();
  await expectMasked("had ••••••••");
  await main.getByRole("link", { name: /^Taught more than once/ }).click();
  await expectMasked(/Use •{8}2 copies/);
});

test("a promoted note's page leads to where it went", async ({ home, open, page }) => {
  const { dir } = home.project("shop", {
    "MEMORY.md": "- [Tabs](tabs.md) — indent\n",
    "tabs.md": note("tabs", { type: "feedback", body: "Indent with tabs." }),
  });
  home.write(`${dir}/CLAUDE.md`, "# Shop\n\nBe brief.\n");
  await open();
  await goTo(page, "tabs");
  const confirm = page.getByRole("dialog").getByRole("button", { name: /^Promote/ });
  await button(page, "Promote").click();
  await page.getByLabel("Leave it in memory too").check();
  await confirm.click();
  await page.getByRole("article").getByText("Promoted to").getByRole("link").click();
  await expect(page.locator("[data-marked]")).toHaveText("Tabs");
  await page.goBack();
  await button(page, "Undo").click();
  await expect(page.getByRole("article", { name: "tabs" })).not.toContainText("Promoted to");

  await button(page, "Promote").click();
  await confirm.click();
  await expect(page.getByRole("heading", { name: "tabs.md was promoted" })).toBeVisible();
  await page.getByRole("link", { name: "Open CLAUDE.md" }).click();
  await expect(page.getByRole("article")).toContainText("Indent with tabs.");
  await expect(page.locator("[data-marked]")).toHaveText("Tabs");
});

test("a date with no time shows on its own day, and an age keeps up with the clock", async ({ home, open, page }) => {
  home.project("shop", { "dated.md": note("dated", { modified: "2025-03-01" }), "fresh.md": note("fresh") });
  await page.clock.install();
  await open();
  const age = page.getByRole("article").locator("time").first();
  await goTo(page, "dated");
  await expect(age).toHaveAttribute("title", "1 Mar 2025");
  await goTo(page, "fresh");
  await expect(age).toHaveText("just now");
  await page.clock.fastForward("02:05:00");
  await expect(age).toHaveText("2 hours ago");
});

test("the palette marks matches in descriptions and text, and leaves the focus where work goes on", async ({
  home,
  open,
  page,
}) => {
  home.project("shop", {
    "a.md": note("office", { description: "It moved to Łódź" }),
    "b.md": note("travel", { body: "First.\n\nTake the night train to Łódź." }),
  });
  await open();
  await type(page, "lodz");
  await expect(page.getByRole("option")).toHaveText([/office.*It moved to/, /travel.*night train/, /Search all/]);
  await expect(page.getByRole("dialog").locator("mark")).toHaveText(["Łódź", "Łódź"]);
  await expectAccessible(page, "the palette", "[role=dialog]");
  await page.keyboard.press("Escape");
  await expect(button(page, /^Go to/)).toBeFocused();

  await type(page, "night train");
  await expect(page.getByRole("option", { selected: true })).toContainText("travel");
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-marked]")).toContainText("night train");
  await expect(page.getByRole("article", { name: "travel" })).toBeFocused();
  await goTo(page, "office");
  await expect(page.getByRole("article", { name: "office" })).toBeFocused();

  for (const word of ["train", "moved"]) {
    await goTo(page, word, "Search all text");
    await expect(page.getByRole("searchbox")).toHaveValue(word);
    await expect(page.getByRole("searchbox")).toBeFocused();
  }
});
