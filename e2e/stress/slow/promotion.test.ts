import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { type Home, note } from "@/e2e/support/home";
import { openReview } from "@/e2e/support/review";
import { createHome, openWorkspace } from "@/e2e/support/vitest";

const RULE = "## Real database\n\nNever mock the database. See other.\n";

function setUp() {
  const home = createHome();
  const app = home.project("app", {
    "MEMORY.md": "- [Real database](db.md) — no mocks\n- [Other](other.md) — more\n",
    "db.md": note("db", { type: "feedback", body: "Never mock the database. See [[other]]." }),
    "other.md": note("other"),
  });
  home.project("web", { "MEMORY.md": "" });
  return { home, app };
}

async function offer(home: Home, kind: string) {
  const review = openReview(home);
  await review.start("early");
  const cards = [await review.card("db")];
  const { targets, drafts } = await review.call("promotionChoices", { cards });
  const target = targets.find((one) => one.kind === kind);
  if (!target) throw new Error(`No ${kind} target.`);
  const text = kind === "agent" ? drafts.note : drafts.instruction;
  return {
    review,
    target,
    apply: () => review.perform("promote", { cards, targetId: target.id, text, inReview: true }),
  };
}

const loadedIn = (home: Home, name: string) =>
  openWorkspace(home).model.projects.find((project) => project.name === name)?.instructions ?? [];

test.each([
  ["project", "code/app/CLAUDE.md", ["teammates, once it is committed"]],
  ["local", "code/app/CLAUDE.local.md", []],
  ["rule", "code/app/.claude/rules/real-database.md", ["teammates, once it is committed"]],
  ["parent", "code/CLAUDE.md", ["web", "future projects there"]],
  ["global", ".claude/CLAUDE.md", ["web", "every future project"]],
])("to %s: the rule loads, note and entry go, and one undo restores all", async (kind, file, gains) => {
  const { home, app } = setUp();
  const before = home.snapshot();
  const { review, target, apply } = await offer(home, kind);
  expect(target).toMatchObject({ gains, loses: [], staysBecause: null });
  await apply();
  expect(home.read(file)).toBe(RULE);
  expect(loadedIn(home, "app").map(({ text }) => text)).toContain(RULE);
  expect(home.exists(app.file("db.md"))).toBe(false);
  expect(home.read(app.file("MEMORY.md"))).toBe("- [Other](other.md) — more\n");
  await review.perform("reviewUndo", {});
  expect(home.snapshot()).toEqual(before);
});

test("an existing file keeps its bytes and line endings, and is called out when git tracks it", async () => {
  const { home, app } = setUp();
  home.write("code/app/CLAUDE.md", "\ufeff# App\r\nBe brief.");
  home.git(app.dir, "init");
  home.git(app.dir, "add", "CLAUDE.md");
  const plan = await (await offer(home, "project")).apply();
  expect(plan.notices.join()).toContain("Git tracks ~/code/app/CLAUDE.md");
  expect(home.read("code/app/CLAUDE.md")).toBe(`\ufeff# App\nBe brief.\n\n${RULE}`.replaceAll("\n", "\r\n"));
});

test("to an agent: only one that loads memory is offered, and it gets the note and an entry", async () => {
  const { home, app } = setUp();
  home.write("code/app/.claude/agents/a.md", "---\nname: forgetful\ndescription: x\n---\n");
  home.write("code/app/.claude/agents/b.md", "---\nname: tester\ndescription: x\nmemory: project\n---\n");
  const text = home.read(app.file("db.md"));
  const { target, apply } = await offer(home, "agent");
  expect(target.loses).toEqual(["your own conversations in app"]);
  await apply();
  expect(home.read("code/app/.claude/agent-memory/tester/db.md")).toBe(text);
  expect(home.read("code/app/.claude/agent-memory/tester/MEMORY.md")).toBe("- [db](db.md) — About db\n");
});

test.each([
  ["project", "code/app/AGENTS.md", "app"],
  ["project", "code/app/.claude/AGENTS.md", "app"],
  ["local", "code/app/AGENTS.md", "app"],
  ["parent", "code/web/AGENTS.md", "web"],
  ["parent", "code/AGENTS.md", "web"],
])("to %s: %s still loads", async (kind, file, project) => {
  const { home } = setUp();
  home.write(file, "House rules.\n");
  await (await offer(home, kind)).apply();
  expect(
    loadedIn(home, project)
      .map(({ text }) => text)
      .join(),
  ).toMatch(/House rules/);
  expect(
    loadedIn(home, project)
      .map(({ text }) => text)
      .join(),
  ).toMatch(/Never mock/);
});

test("a parent's CLAUDE.md is not created above a repository that Claude has not run in yet", async () => {
  const { home } = setUp();
  home.write("code/fresh/AGENTS.md", "House rules.\n");
  expect(basename((await offer(home, "parent")).target.file)).toBe("real-database.md");
});

test.each(["code/AGENTS.md", "code/app/packages/ui/AGENTS.md"])("%s cannot be imported, so it blocks", async (file) => {
  const { home } = setUp();
  home.write(file, "House rules.\n");
  await expect((await offer(home, "project")).apply()).rejects.toThrow(/would stop .*AGENTS.md from loading/);
});

test.each([
  ["project", "CLAUDE.md", "elsewhere/notes.md"],
  ["project", "CLAUDE.md", ".claude/CLAUDE.md"],
  ["project", "CLAUDE.md", "code/app/.git/config"],
  ["project", "CLAUDE.md", "nowhere.md"],
  ["rule", ".claude", "elsewhere"],
])("to %s: a repository's link from %s to %s does not redirect the write", async (kind, link, to) => {
  const { home } = setUp();
  for (const file of ["elsewhere/notes.md", ".claude/CLAUDE.md", "code/app/.git/config"]) home.write(file, "Mine.\n");
  symlinkSync(home.path(to), home.path(`code/app/${link}`));
  const before = home.snapshot();
  await expect((await offer(home, kind)).apply()).rejects.toThrow(/link/);
  expect(home.snapshot()).toEqual(before);
});

test("a synced note stays when the target is only on this machine", async () => {
  const { home, app } = setUp();
  mkdirSync(home.path("synced"));
  renameSync(app.memory, home.path("synced/app"));
  symlinkSync(home.path("synced/app"), app.memory);
  expect((await offer(home, "project")).target.staysBecause).toBeNull();
  const { target, apply } = await offer(home, "global");
  expect(target.loses).toEqual(["your other machines"]);
  await apply();
  expect(home.read(".claude/CLAUDE.md")).toBe(RULE);
  expect(home.exists("synced/app/db.md")).toBe(true);
});

test("reworded copies across projects are one group and one plan; look-alikes stay out", async () => {
  const home = createHome();
  const rule = (name: string, description: string, body: string) => note(name, { type: "feedback", description, body });
  home.project("a", {
    "x.md": rule("no-mocks", "Integration tests use a real database", "Never mock the database in integration tests."),
    "y.md": rule("fast", "Unit tests stay quick", "Keep unit tests under one second."),
  });
  home.project("b", {
    "z.md": rule(
      "real-db",
      "No fakes",
      "Integration tests must hit a real database, no mocking.\n\n**Why:** a bad migration.",
    ),
    "w.md": rule("backup", "Database backups", "Back up the database before a migration."),
  });
  const c = home.project("c", { "MEMORY.md": "- Don't mock the database for integration tests\n- Port is 80\n" });
  const review = openReview(home);
  const before = home.snapshot();
  const { groups } = await review.call("taught", {});
  expect(groups.map(({ copies }) => copies.map(({ path }) => path).sort())).toEqual([["MEMORY.md", "x.md", "z.md"]]);

  const cards = groups[0]?.copies ?? [];
  const { targets } = await review.call("promotionChoices", { cards });
  expect(targets.map(({ kind }) => kind)).toEqual(["parent", "global"]);
  await review.perform("promote", { cards, targetId: targets[1]?.id ?? "", text: "- No mocks.", inReview: true });
  expect(home.read(".claude/CLAUDE.md")).toBe("- No mocks.\n");
  expect(home.read(c.file("MEMORY.md"))).toBe("- Port is 80\n");
  expect((await review.call("taught", {})).total).toBe(0);
  await review.perform("reviewUndo", {});
  expect(home.snapshot()).toEqual(before);
});

test("a secret is written only once that is confirmed", async () => {
  const { home } = setUp();
  const before = home.snapshot();
  const { review, target } = await offer(home, "global");
  const input = { cards: [await review.card("db")], targetId: target.id, text: "Use DB_PASSWORD=Tr0ub4dor9x" };
  await expect(review.perform("promote", input)).rejects.toThrow(/holds a secret \(password\)/);
  expect(home.snapshot()).toEqual(before);
  await review.perform("promote", { ...input, withSecret: true });
  expect(home.read(".claude/CLAUDE.md")).toContain("Tr0ub4dor9x");
});
