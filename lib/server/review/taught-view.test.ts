import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { openReview } from "@/e2e/support/review";
import { createHome } from "@/e2e/support/vitest";

async function taught(...projects) {
  const home = createHome();
  const made = projects.map((files, at) => home.project(`p${at}`, files));
  const review = openReview(home);
  const view = await review.call("taught", {});
  const copies = (view.groups[0]?.copies ?? []).toSorted((a, b) => a.scopeName.localeCompare(b.scopeName));
  return { ...view, home, made, review, copies };
}
const rule = (body) => ({ "rule.md": note("rule", { type: "feedback", description: "A rule of the house", body }) });
const TABS = "Indent source files with tabs, not spaces.";
const SPACES = "Indent source files with spaces, not tabs.";

test("one bullet of a section is found, and promoting it leaves each project's own lines", async () => {
  const shared = "- Squash commits when merging a branch\n";
  const own = ["- Prices are in cents\n", "- Posts live in content/\n", "- The kiln fires at night\n"];
  const index = (lines) => `# Memory\n\n## Conventions\n\n${lines}`;
  const { copies, total, review, home, made } = await taught(
    ...own.map((line) => ({ "MEMORY.md": index(line + shared) })),
  );
  expect([total, ...copies.map(({ isPreselected }) => isPreselected)]).toEqual([1, true, true, true]);
  const { targets } = await review.call("promotionChoices", { cards: copies });
  await review.perform("promote", { cards: copies, targetId: targets.at(-1).id, text: copies[0].shared });
  expect(home.read(".claude/CLAUDE.md")).toContain(shared);
  expect(home.read(".claude/CLAUDE.md")).not.toMatch(/cents|Posts|kiln/);
  expect(made.map(({ file }) => home.read(file("MEMORY.md")))).toEqual(own.map(index));
});

test("the minority is no copy and is not preselected, however well it argues", async () => {
  const { groups, copies } = await taught(rule(`${SPACES}\n\n**Why:** diffs line up.`), rule(TABS), rule(TABS));
  expect(groups[0]).toMatchObject({ projects: 2, copyCount: 2, opposedProjects: 1 });
  expect(groups[0].copies[0].shared).toContain(TABS);
  expect(copies.map(({ isOpposed, isPreselected }) => [isOpposed, isPreselected])).toEqual([
    [true, false],
    [false, true],
    [false, true],
  ]);
});

test("two projects that disagree repeat nothing, and two ports are no disagreement", async () => {
  const { repeated, groups, copies } = await taught(rule(TABS), rule(SPACES));
  expect([repeated, groups[0].hasMajority, ...copies.map(({ isPreselected }) => isPreselected)]).toEqual([
    0,
    false,
    false,
    false,
  ]);
  const port = (number) => rule(`Always start the preview server on port ${number}.`);
  expect((await taught(port(3000), port(4000))).total).toBe(0);
});

test("only what is shared is offered, and a copy with lines of its own stays", async () => {
  const own = `${TABS} Invoices go to the Lisbon office.\n\n### Billing\n\n| Plan | Price |\n|---|---|\n| Basic | 5 |\n\nNotes open with \`<!--\`.\n\n- Round to cents\n\n\`\`\`\nmake bill\n\`\`\``;
  const { copies } = await taught(rule(own), rule(`${TABS}\n\n**Why:** a review here went wrong.`), rule(TABS));
  expect(copies.map(({ shared }) => shared)).toEqual(Array(3).fill(`## Rule\n\n${TABS}`));
  expect(copies.map(({ isPreselected }) => isPreselected)).toEqual([false, true, true]);
});

test("notes that part after 1,500 characters are two wordings, shown where they part", async () => {
  const opening = `${TABS}\n\n${"Keep each change small enough to read at once. ".repeat(80)}\n\n`;
  const { copies } = await taught(rule(`${opening}Invoices go to Lisbon.`), rule(`${opening}The kiln fires at night.`));
  expect(copies[0].wording).not.toBe(copies[1].wording);
  expect(copies.map(({ text }) => text.split("\n").at(-1))).toEqual([
    "Invoices go to Lisbon.",
    "The kiln fires at night.",
  ]);
  expect(copies.map(({ isPreselected }) => isPreselected)).toEqual([false, false]);
  expect(copies[0].shared).not.toContain("Lisbon");
});
