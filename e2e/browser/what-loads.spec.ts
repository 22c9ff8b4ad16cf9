import { note } from "../support/home";
import { expect, test } from "../support/playwright";

test("an agent's folder says what that agent loads, once it is defined", async ({ home, open, page }) => {
  const { dir } = home.project("app", { "MEMORY.md": "- The project's fact\n" });
  home.write(`${dir}/.claude/agent-memory/critic/MEMORY.md`, "- [Tone](tone.md) — be strict\n");
  home.write(`${dir}/.claude/agent-memory/critic/tone.md`, note("tone"));
  await open();
  await page.getByRole("table").getByRole("link", { name: "app", exact: true }).click();
  await page.getByRole("region", { name: "Agents" }).getByRole("link", { name: "critic" }).click();
  await page.getByRole("navigation", { name: "This project" }).getByRole("link", { name: "Index" }).click();
  const reader = page.getByRole("article");
  await reader.getByRole("link", { name: "Tone" }).click();
  await expect(reader).toContainText("No agent is defined to load this folder.");
  await page.getByRole("link", { name: "What Claude loads here" }).click();
  await expect(reader).toContainText("No agent named critic is defined here");
  await expect(reader).not.toContainText("be strict");

  home.write(`${dir}/.claude/agents/critic.md`, "---\nname: critic\ndescription: Reviews\nmemory: project\n---\n");
  await expect(reader).toContainText(/This is what the agent critic gets.*be strict.*The project's fact/s);
});

test("a sub-folder has its own answer, and an imported index counts once", async ({ home, open, page }) => {
  const app = home.project("app", { "MEMORY.md": "- The project's fact\n" });
  home.write(`${app.dir}/.git/HEAD`, "ref: refs/heads/main\n");
  home.write(`${app.dir}/web/.claude/settings.json`, '{ "env": { "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1" } }');
  home.write(`${home.slugDir(`${app.dir}/web`)}/a.jsonl`, "");
  home.write(`${home.config}/CLAUDE.md`, `@${app.file("MEMORY.md")}\n`);
  await open();
  await page.getByRole("table").getByRole("link", { name: "app", exact: true }).click();
  const reader = page.getByRole("article");
  await expect(reader).toContainText("An instruction file imports this index");
  await page.getByRole("link", { name: "What Claude loads here" }).click();
  await expect(page.getByRole("row", { name: /The memory index/ })).toContainText(/is not sent again.*0 of 200/);
  await page.getByLabel("When Claude starts in").selectOption({ label: "~/code/app/web" });
  await expect(reader).toContainText("Instruction files and the project’s index do not load");
  await expect(reader.getByRole("row").getByRole("link")).toHaveText(["The memory index"]);
});
