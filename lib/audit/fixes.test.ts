import { expect, test } from "vitest";
import { checked, FAKE_SECRETS, facts } from "@/e2e/support/findings";
import { note } from "@/e2e/support/home";

test.each([
  ["description: Fix for PR #77", 'description: "Fix for PR #77"'],
  ['description: "ship it" means tag', 'description: "\\"ship it\\" means tag"'],
  ["Description: Upper", "description: Upper"],
])("repairs %s and no other byte", async (broken, repaired) => {
  const text = (line: string) => `---\r\nname: a\r\n${line}\r\nextra:   [1,2] # kept\r\n---\r\nText.\r\n`;
  const { fix, read } = await checked("bad-frontmatter", { "a.md": text(broken) });
  expect(await fix()).toEqual([]);
  expect(read("a.md")).toBe(text(repaired));
});

test("a dead link is repaired only when the renamed file is beyond doubt", async () => {
  const kindsFor = async (path: string) => {
    const files = { "MEMORY.md": "- [Steps](deploy_steps.md) — x\n", [path]: note("other") };
    return (await checked("dead-link", files)).findings[0].fixes.map(({ kind }: { kind: string }) => kind);
  };
  expect(await kindsFor("ops/deploy-steps.md")).toEqual(["repair", "choice"]);
  expect(await kindsFor("project_deploy_steps.md")).toEqual(["repair", "choice"]);
  expect(await kindsFor("deploy-steps-staging.md")).toEqual(["choice", "choice"]);
  expect(await kindsFor("colours.md")).toEqual(["choice"]);
});

test("removing a dead link keeps the fact around it", async () => {
  const { fix, read } = await checked("dead-link", { "MEMORY.md": "- Cache is off. See [cache](cache.md).\n" });
  await fix();
  expect(read("MEMORY.md")).toBe("- Cache is off. See cache.\n");
});

test("a new entry never copies a secret into the index", async () => {
  const files = { "MEMORY.md": "- A fact\n", "a.md": note("a", { description: `Use ${FAKE_SECRETS.github}` }) };
  const { fix, read } = await checked("unindexed-note", files);
  await fix();
  expect(read("MEMORY.md")).toBe("- A fact\n- [a](a.md) — Use …\n");
});

test("merging keeps what only the copy said, and what led to the copy", async () => {
  const shared = "Run integration tests against a real Postgres database, never a mocked connection.";
  const { fix, read, home, project } = await checked("duplicate-note", {
    "MEMORY.md": "- [A](a.md) — x\n- [B](b.md) — y\n- [C](c.md) — z\n",
    "a.md": note("a", { body: shared }),
    "b.md": note("b", { body: `${shared}\n\nPort 5433.` }),
    "c.md": note("c", { body: "See [[b]]." }),
  });
  expect(await fix("Merge into a.md")).toEqual([]);
  expect(read("a.md")).toBe(note("a", { body: `${shared}\n\nPort 5433.\n\nAbout b` }));
  expect(read("c.md")).toContain("See [[a]].");
  expect(read("MEMORY.md")).toBe("- [A](a.md) — x\n- [C](c.md) — z\n");
  expect(home.exists(project.file("b.md"))).toBe(false);
});

test("an entry that Claude needs moves above the cut", async () => {
  const files = { "MEMORY.md": `# Shop\n${facts(200)}- [A](a.md) — x\n`, "a.md": note("a") };
  expect((await checked("opened-past-cut", files, undefined, () => 2)).findings).toEqual([]);
  expect(await (await checked("opened-past-cut", files, undefined, () => 3)).fix()).toEqual([]);
});

test.each([
  ["no-hook", "- [A](a.md)\n", "- [A](a.md) — About a\n"],
  ["duplicate-entry", "- [A](a.md) — x\n- [A](a.md) — x\n", "- [A](a.md) — x\n"],
  ["empty-index", "# Shop\n", "# Shop\n\n- [a](a.md) — About a\n"],
])("%s has a fix that settles it", async (rule, before, after) => {
  const { fix, read } = await checked(rule, { "MEMORY.md": before, "a.md": note("a") });
  expect(await fix()).toEqual([]);
  expect(read("MEMORY.md")).toBe(after);
});

test("a link into some other directory is never repointed unasked", async () => {
  const files = { "MEMORY.md": "- See the [guide](docs/architecture.md).\n", "architecture.md": note("architecture") };
  const { findings } = await checked("dead-link", files);
  expect(findings[0].fixes.map(({ kind }) => kind)).toEqual(["choice", "choice"]);
});

test("removing a duplicate entry leaves the fact on the next line, and a copy in a comment is none", async () => {
  const entry = "- [A](a.md) — x\n";
  const commented = `<!--\n${entry}-->\n`;
  const files = { "MEMORY.md": `${commented}${entry}${entry}Never on Friday.\n`, "a.md": note("a") };
  const { findings, fix, read } = await checked("duplicate-entry", files);
  expect(findings.map(({ line }) => line)).toEqual([5]);
  await fix();
  expect(read("MEMORY.md")).toBe(`${commented}${entry}Never on Friday.\n`);
});
