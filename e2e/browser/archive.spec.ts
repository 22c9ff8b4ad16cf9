import { note } from "../support/home";
import { expect, test } from "../support/playwright";

const INDEX =
  "## Testing\n- [Mocks](mocks.md) — the database\n- [Seed](seed.md) — first\n\n## Ports\n- Postgres is on 5433\n";
const FILES = {
  "MEMORY.md": INDEX,
  "mocks.md": note("mocks", { type: "feedback", body: "Never mock the database." }),
  "seed.md": note("seed"),
};

test("a note is archived from its page, and the Why page brings it back", async ({ home, open, page }) => {
  const { file } = home.project("app", FILES);
  await open("/notes");
  await page.getByRole("link", { name: /^mocks/ }).click();
  await page.getByRole("button", { name: "More actions" }).first().click();
  await page.getByRole("menuitem", { name: "Archive" }).click();
  await expect(page.getByText("It is archived")).toBeVisible();
  expect(home.read(file("MEMORY.md"))).not.toContain("mocks.md");

  await page.getByRole("link", { name: /^Why/ }).click();
  await page.getByLabel("In the project").selectOption({ label: "app" });
  await page.getByLabel("What Claude should have known").fill("never mock the database");
  await page.getByRole("article", { name: "It is archived" }).getByRole("button", { name: "Unarchive" }).click();
  await expect(page.getByText("Done: Unarchive mocks.md")).toBeVisible();
  expect(home.read(file("MEMORY.md"))).toBe(INDEX);
});

test("ticked notes and sections leave the list together, and return from its filter", async ({ home, open, page }) => {
  const { file } = home.project("app", FILES);
  const tickBoth = async () => {
    for (const name of ["seed", "Ports"]) await page.getByRole("checkbox", { name: `Select ${name}` }).check();
  };
  const choose = async (name: string) => {
    await page.getByRole("region", { name: "Selection" }).getByRole("button", { name, exact: true }).click();
    await page.getByRole("button", { name: "Apply" }).click();
    await expect(page.getByText(`Done: ${name}`)).toBeVisible();
  };
  await open("/notes");
  await tickBoth();
  await choose("Archive");
  await expect(page.getByRole("checkbox", { name: /^Select (?!all)/ })).toHaveCount(1);
  expect(home.read(file("MEMORY.md"))).toBe("## Testing\n- [Mocks](mocks.md) — the database\n");

  await page.getByLabel("Whether Claude can reach it").selectOption("Archived");
  await tickBoth();
  await choose("Unarchive");
  expect(home.read(file("MEMORY.md"))).toBe(INDEX);
});
