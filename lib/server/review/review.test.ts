import { renameSync, statSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { daysAgo, note } from "@/e2e/support/home";
import { openReview } from "@/e2e/support/review";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { mergeReviewMarks, readReviewMarks } from "@/lib/disk/state/review-marks";

function setUp(notes: Record<string, [type: string, days: number]>, facts = "") {
  const home = createHome();
  const entries = Object.keys(notes).map((name) => `- [${name}](${name}.md) — on ${name}\n`);
  const app = home.project("app", { "MEMORY.md": entries.join("") + facts });
  for (const [name, [type, days]] of Object.entries(notes))
    home.write(app.file(`${name}.md`), note(name, { type }), daysAgo(days));
  return { home, app, review: openReview(home) };
}

function travel(days: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: daysAgo(-days) });
  onTestFinished(() => void vi.useRealTimers());
}

test("each type falls due at its own age, the most overdue first, and the ages can be changed", async () => {
  const { review } = setUp({ a: ["project", 31], b: ["project", 29], c: ["reference", 400], d: ["user", 179] });
  expect(await review.start()).toEqual(["c", "a"]);
  await review.call("setReviewSettings", { dueDays: { user: 10 } });
  expect(await review.start()).toEqual(["d", "c", "a"]);
});

test("a doubt brings a fresh note to the front, with its reason", async () => {
  const { home, app } = setUp({ ancient: ["project", 900] });
  home.write(app.file("db.md"), note("db", { body: "Connect with postgres://admin:Xk29fjq81LmZp0@db.acme.io/app" }));
  const review = openReview(home);
  expect(await review.start()).toEqual(["db", "ancient"]);
  expect((await review.card("db")).reasons[0]?.text).toMatch(/password/i);
});

test("Keep touches no file, follows a rename, and lapses with time or an edit", async () => {
  const { home, app, review } = setUp({ a: ["project", 40], b: ["project", 40] });
  const before = home.snapshot();
  await review.start();
  for (const title of ["a", "b"]) await review.answer("keep", title);
  expect(home.snapshot()).toEqual(before);
  renameSync(app.file("a.md"), app.file("renamed.md"));
  home.write(app.file("b.md"), note("b", { body: "Now it says something else." }));

  const restarted = openReview(home);
  expect(await restarted.start()).toEqual(["b"]);
  expect((await restarted.card("b")).reasons[0]?.text).toBe("It has changed since you kept it.");
  travel(31);
  expect((await restarted.start()).sort()).toEqual(["a", "b"]);
});

test("marks carry over to another machine, and malformed ones are skipped", async () => {
  const here = setUp({ a: ["project", 40] });
  const there = setUp({ a: ["project", 40] });
  await here.review.start();
  await here.review.answer("keep", "a");
  const marks = { ...readReviewMarks(here.review.state), bad: { at: 1 }, ["f".repeat(24)]: null };
  expect(mergeReviewMarks(there.review.state, marks)).toBe(2);
  expect((await there.review.call("reviewStatus", {})).due).toBe(0);
});

test("Keep can refresh the date, with or without frontmatter, and undo takes that back", async () => {
  const { home, app } = setUp({ a: ["project", 40] });
  home.write(app.file("bare.md"), "Plain words.\n", daysAgo(200));
  const review = openReview(home);
  const before = home.snapshot();
  await review.call("setReviewSettings", { refreshModified: true });
  for (const title of await review.start()) await review.answer("keep", title);
  expect(home.read(app.file("a.md"))).toMatch(/\n {2}modified: "?20/);
  expect(home.read(app.file("bare.md"))).toBe("Plain words.\n");
  expect(statSync(app.file("bare.md")).mtimeMs).toBeGreaterThan(daysAgo(1).getTime());
  expect((await review.call("reviewStatus", {})).due).toBe(0);
  for (const _ of [1, 2]) await review.perform("reviewUndo", {});
  expect(home.snapshot()).toEqual(before);
  expect((await review.call("reviewStatus", {})).due).toBe(2);
});

test("facts and sections are cards; deleting and editing them leaves the other bytes", async () => {
  const { home, app } = setUp({ a: ["project", 40] });
  const index = "- [a](a.md) — on a\n- Port is 80\n- Uses tabs\n\n## Build\n- Run make\n\n## Ship\n- Tag it\n";
  home.write(app.file("MEMORY.md"), index.replaceAll("\n", "\r\n"));
  const review = openReview(home);
  expect(await review.start()).toEqual(["a", "Port is 80", "Uses tabs", "Build", "Ship"]);
  for (const title of ["a", "Port is 80", "Build"]) await review.answer("delete", title);
  await review.perform("reviewFactEdit", { card: await review.card("Uses tabs"), text: "- Uses spaces" });
  await review.answer("later", "Ship");
  expect(home.read(app.file("MEMORY.md"))).toBe("- Uses spaces\r\n\r\n## Ship\r\n- Tag it\r\n");
  expect(await review.call("review", {})).toMatchObject({ left: 0, budgets: [{ name: "app", lines: 5 }] });
  expect(await review.start()).toEqual(["Ship"]);
});

test("a note that changed after it was shown is neither kept nor deleted", async () => {
  const { home, app, review } = setUp({ a: ["project", 40] });
  await review.start();
  const card = await review.card("a");
  home.write(app.file("a.md"), note("a", { body: "Claude just wrote this." }));
  await expect(review.perform("reviewCard", { action: "delete", card })).rejects.toThrow(/changed on disk/);
  await expect(openReview(home).perform("reviewCard", { action: "keep", card })).rejects.toThrow(/changed on disk/);
  expect(home.read(app.file("a.md"))).toContain("Claude just wrote this.");
});

test("a batch is 20, and what was put off comes last in the next", async () => {
  const { review } = setUp(Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`n${n}`, ["project", 99 - n]])));
  expect(await review.start("batch")).toHaveLength(20);
  await review.answer("later", "n0");
  expect((await review.start("due")).at(-1)).toBe("n0");
});

test("a whole project can be snoozed or kept, and that can be undone", async () => {
  const { review } = setUp({ a: ["project", 40], b: ["feedback", 400] });
  const status = () => review.call("reviewStatus", {});
  const scope = (await status()).scopes[0]?.id ?? "";
  await review.call("settleScope", { scope });
  expect(await status()).toMatchObject({ due: 0, lastAt: expect.any(Number) });
  await review.perform("reviewUndo", {});
  await review.call("settleScope", { scope, snoozeDays: 7 });
  expect((await status()).due).toBe(0);
  travel(8);
  expect((await status()).due).toBe(2);
});

test("a folder whose project is gone is reviewed only when it is chosen", async () => {
  const { home } = setUp({ a: ["project", 40] });
  home.write(`${home.slugDir(home.path("code/old"))}/memory/MEMORY.md`, "- Port is 80\n");
  const review = openReview(home);
  expect(await review.start()).toEqual(["a"]);
  const { due, lostFolders, scopes } = await review.call("reviewStatus", {});
  expect([due, lostFolders]).toEqual([1, 1]);
  await review.call("startReview", { scope: scopes.find(({ isLost }) => isLost)?.id ?? null, size: "due" });
  expect((await review.call("review", {}))?.cards.map(({ title }) => title)).toEqual(["Port is 80"]);
});

test("a finished review shows its summary today, and is gone by the next", async () => {
  const { review } = setUp({ a: ["project", 40] });
  await review.start();
  await review.answer("keep", "a");
  expect((await review.call("review", {}))?.actions).toEqual(["keep"]);
  travel(1);
  expect(await review.call("review", {})).toBeNull();
});

test("damaged review files read as a fresh start", async () => {
  const { home, review } = setUp({ a: ["project", 40] });
  for (const name of ["marks", "queue", "settings"]) home.write(`.state/review/${name}.json`, "{");
  home.write(".state/review/progress.json", '{"version":1,"data":{"phase":"open","steps":[null,{}]}}');
  expect(await review.call("review", {})).toBeNull();
  expect(await review.start()).toEqual(["a"]);
});

test("deleting a section gives an entry to the note that only it led to, and history names the section", async () => {
  const home = createHome();
  const app = home.project("app", {
    "MEMORY.md": "## Epic\n- Done, see [the plan](plan.md).\n",
    "plan.md": note("plan"),
  });
  const review = openReview(home);
  await review.start();
  await review.answer("delete", "Epic");
  expect(home.read(app.file("MEMORY.md"))).toBe("- [plan](plan.md) — About plan\n");
  expect(openWorkspace(home).history.list()[0].summary).toBe("Delete “Epic” in the index of app");
});
