import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { FAKE_SECRETS } from "@/e2e/support/findings";
import { daysAgo, note } from "@/e2e/support/home";
import { commit } from "@/e2e/support/repository";
import { openReview } from "@/e2e/support/review";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { proposeUnarchive } from "@/lib/actions/archive";
import { currentFindings } from "@/lib/actions/audit/findings";
import { versionOfMember } from "@/lib/audit/review/agenda/decision";
import { Transcript } from "@/lib/cli/demo/transcript";
import { evidenceOf } from "@/lib/disk/git/evidence/evidence";
import { catchUpWithTranscripts } from "@/lib/disk/transcripts/catch-up";
import { currentAgenda } from "./agenda";
import { proposeAnswer } from "./answer";
import { decide, undoStep } from "./steps";

afterEach(() => void vi.useRealTimers());

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const indexOf = (paths) => paths.map((path) => `- [${path}](${path}) — about it\n`).join("");

/** A project whose notes all have entries and were written so many days ago. */
function project(home, name, notes, days = 100, more = "") {
  const made = home.project(name);
  home.write(made.file("MEMORY.md"), indexOf(Object.keys(notes)) + more, daysAgo(days));
  for (const [path, text] of Object.entries(notes)) home.write(made.file(path), text, daysAgo(days));
  return made;
}

function open(home) {
  const workspace = openWorkspace(home);
  const agenda = () => currentAgenda(workspace);
  const run = async ({ plan, afterApply }) => {
    const change = await workspace.apply(plan);
    await afterApply?.(change);
  };
  return {
    workspace,
    agenda,
    run,
    kinds: async () => (await agenda()).map(({ kind }) => kind),
    undo: () => run(undoStep(workspace)),
    async answer(kind, answer, isUnticked = () => false) {
      const { id, members } = (await agenda()).find((decision) => decision.kind === kind);
      const ticked = members
        .filter((member) => !isUnticked(member))
        .map((member) => ({ id: member.id, version: versionOfMember(member) }));
      const unticked = members.filter(isUnticked).map((member) => member.id);
      await run(await proposeAnswer(workspace, { decisionId: id, answer, ticked, unticked }));
    },
  };
}

const logs = (count) =>
  Object.fromEntries(
    times(count, (i) => [`session-2020-01-01-${i}.md`, note(`Session ${i}`, { body: `Did step ${i}.` })]),
  );
const unfinished = (name) => note(name, { body: `The ${name} migration is in progress.` });

test("old logs are one decision, which makes fitting needless and spares what is unticked, recent or a rule", async () => {
  const home = createHome();
  const rule = note("Session rule", { type: "feedback" });
  const app = project(home, "app", { ...logs(205), "session-2020-02-02.md": rule });
  fs.utimesSync(app.file("session-2020-01-01-7.md"), daysAgo(2), daysAgo(2));
  const review = open(home);
  const [first] = await review.agenda();
  expect([await review.kinds(), first.title]).toEqual([
    ["logs", "fit"],
    "app: 204 session logs take 99% of the index. Archive them?",
  ]);

  const before = home.snapshot(app.memory);
  await review.answer("logs", "archive", ({ file }) => file.endsWith("-3.md"));
  expect(home.read(app.file("MEMORY.md"))).toBe(
    indexOf(["session-2020-01-01-3.md", "session-2020-01-01-7.md", "session-2020-02-02.md"]),
  );
  expect(await review.kinds()).toEqual([]);
  await review.undo();
  expect([home.snapshot(app.memory), (await review.agenda())[0].members.length]).toEqual([before, 204]);
});

test("logs that the user brought back are not offered again", async () => {
  const home = createHome();
  const app = project(home, "app", logs(4));
  const review = open(home);
  await review.answer("logs", "archive");
  const folderId = review.workspace.model.folders[0].id;
  const archived = Object.keys(logs(4)).map((path) => ({ folderId, path: `archive/${path}` }));
  await review.run(await proposeUnarchive(review.workspace, archived));
  expect([home.read(app.file("MEMORY.md")), await review.kinds()]).toEqual([indexOf(Object.keys(logs(4))), []]);
});

test("a misfiled note names its project apart from a namesake", async () => {
  const home = createHome();
  home.project("play/api");
  home.project("work/api");
  home.write("code/work/api/src/routes.ts", "");
  const memory = `${home.slugDir(home.path("code"))}/memory`;
  home.write(`${memory}/MEMORY.md`, indexOf(["routes.md"]));
  home.write(`${memory}/routes.md`, note("routes", { body: "Routes are in `work/api/src/routes.ts`." }));
  const misfiled = (await open(home).agenda()).find(({ kind }) => kind === "misfiled");
  expect(misfiled.title).toMatch(/^1 note about work.api is saved under/);
});

test("the agenda is ordered by harm, and covers each error and warning once", async () => {
  const home = createHome();
  project(home, "a", { "x.md": unfinished("x"), "y.md": unfinished("y") });
  project(home, "b", {}, 100, times(210, (i) => `- fact ${i}\n`).join(""));
  project(home, "c", { "key.md": note("key", { body: `Use ${FAKE_SECRETS.github}` }) });
  const review = open(home);
  expect((await review.kinds()).filter((kind) => kind !== "aged")).toEqual(["secret", "fit", "in-progress"]);
  const covered = (await review.agenda()).flatMap(({ members }) => members.flatMap(({ findings }) => findings));
  const worth = (await currentFindings(review.workspace)).filter(({ severity }) => severity !== "info");
  expect(covered.map(({ id }) => id).sort()).toEqual(worth.map(({ id }) => id).sort());
  await expect(review.answer("secret", "keep")).rejects.toThrow("no answer to this decision");
});

test("Keep clears the warning everywhere, until what it doubts changes", async () => {
  const home = createHome();
  const app = project(home, "app", { "x.md": unfinished("x"), "y.md": unfinished("y") });
  const review = open(home);
  const doubted = async () =>
    (await currentFindings(review.workspace)).flatMap(({ rule, path }) => (rule === "in-progress" ? path : []));
  await review.answer("in-progress", "keep", ({ title }) => title === "y");
  expect(await doubted()).toEqual(["y.md"]);
  home.write(app.file("x.md"), `${unfinished("x")}More.\n`, daysAgo(50));
  review.workspace.rescan();
  expect(await doubted()).toEqual(["x.md", "y.md"]);
});

test("an answer is refused for a note that changed after it was shown", async () => {
  const home = createHome();
  project(home, "app", { "x.md": unfinished("x") });
  const { workspace, agenda } = open(home);
  const [{ id, members }] = await agenda();
  const given = { decisionId: id, answer: "delete", ticked: [{ id: members[0].id, version: "earlier" }], unticked: [] };
  await expect(proposeAnswer(workspace, given)).rejects.toThrow("has changed since it was shown");
});

test("age brings up five rules a month, and none in a dormant project", async () => {
  const home = createHome();
  const rules = (word) =>
    Object.fromEntries(
      times(12, (i) => [
        `${word}${i}.md`,
        note(`${word}${i}`, { type: "feedback", description: `${word}${i}`, body: `${word}${i}` }),
      ]),
    );
  const awake = project(home, "awake", rules("kiln"), 400);
  const dormant = project(home, "dormant", rules("glaze"), 500);
  fs.utimesSync(home.slugDir(dormant.dir), daysAgo(500), daysAgo(500));
  const review = open(home);
  const titles = async () => (await review.agenda()).flatMap(({ members }) => members.map(({ title }) => title));
  const first = await titles();
  expect(first).toEqual(times(5, () => expect.stringMatching(/^kiln/)));
  await review.answer("aged", "keep");
  expect(await titles()).toEqual([]);

  vi.useFakeTimers({ toFake: ["Date"], now: daysAgo(-31) });
  const next = await titles();
  expect([next.length, next.filter((title) => first.includes(title)), home.exists(awake.file("kiln0.md"))]).toEqual([
    5,
    [],
    true,
  ]);
});

test("a note saved above a project moves there, by the paths it cites or the files of its conversation", async () => {
  const home = createHome();
  const shop = home.project("shop");
  const blog = home.project("blog");
  const memory = `${home.slugDir(home.dir)}/memory`;
  const notes = {
    "cites.md": note("cites", { body: "Prices are rounded in `~/code/shop/src/price.ts`." }),
    "both.md": note("both", { body: "Compare code/shop/a.ts with code/blog/a.ts." }),
    "rule.md": note("rule", { type: "feedback", body: "Write no comments in all projects; see `~/code/shop/a.ts`." }),
    "talked.md": note("talked", { body: "Drafts are in Markdown." }),
  };
  home.write(`${memory}/MEMORY.md`, indexOf(Object.keys(notes)));
  for (const [path, text] of Object.entries(notes)) home.write(`${memory}/${path}`, text);
  for (const path of ["src/price.ts", "a.ts"]) home.write(`${shop.dir}/${path}`, "");
  const talk = new Transcript({ cwd: home.dir, at: daysAgo(1) });
  for (const name of ["a", "b", "c"]) talk.read(home.write(`${blog.dir}/${name}.ts`, name));
  talk.write(home.path(`${memory}/talked.md`), notes["talked.md"]).save(home.slugDir(home.dir));

  const review = open(home);
  await catchUpWithTranscripts(review.workspace);
  expect(await review.kinds()).toEqual(["misfiled", "misfiled", "everywhere"]);
  await review.answer("misfiled", "move");
  await review.answer("misfiled", "move");
  expect([shop.file("cites.md"), blog.file("talked.md"), `${memory}/both.md`].map(home.exists)).toEqual([
    true,
    true,
    true,
  ]);
});

test("a rule that says it holds everywhere is offered once", async () => {
  const home = createHome();
  project(home, "app", { "a.md": note("a", { type: "feedback", body: "Answer briefly, in all projects." }) }, 5);
  const review = open(home);
  expect(await review.kinds()).toEqual(["everywhere"]);
  await review.answer("everywhere", "keep");
  expect(await review.kinds()).toEqual([]);
});

test("a rule that is unticked among the oldest is asked again, and no other takes a place", async () => {
  const home = createHome();
  const rule = (i) => note(`kiln${i}`, { type: "feedback", description: `kiln${i}`, body: `kiln${i}` });
  project(home, "app", Object.fromEntries(times(8, (i) => [`kiln${i}.md`, rule(i)])), 400);
  const review = open(home);
  const doubted = (await review.agenda())[0].members[2].title;
  await review.answer("aged", "keep", ({ title }) => title === doubted);
  expect((await review.agenda())[0].members.map(({ title }) => title)).toEqual([doubted]);
  await review.answer("aged", "delete");
  expect(await review.kinds()).toEqual([]);
});

test("Keep answers what was asked, and not the faults that would have gone along", async () => {
  const home = createHome();
  const old = note("old", { body: "SUPERSEDED by [new](new.md). The migration is in progress." });
  project(home, "small", { "old.md": old, "new.md": note("new") });
  const full = project(home, "full", {}, 3, times(196, (i) => `- fact ${i}\n`).join(""));
  home.write(full.file("unlisted.md"), note("unlisted", { type: "feedback" }));
  const review = open(home);
  await review.answer("superseded", "keep");
  await review.answer("fit", "keep");
  expect((await review.kinds()).filter((kind) => kind !== "aged")).toEqual(["in-progress", "unindexed-note"]);
});

test("a log through which Claude finds a rule is not offered for the archive", async () => {
  const home = createHome();
  const app = project(home, "app", { ...logs(3), "session-2020-03-03.md": note("way", { body: "[Rule](rule.md)" }) });
  home.write(app.file("rule.md"), note("rule", { type: "feedback" }));
  await open(home).answer("logs", "archive");
  expect(home.read(app.file("MEMORY.md"))).toBe(indexOf(["session-2020-03-03.md"]));
});

test("archiving from the review warns first when git would lose the notes", async () => {
  const home = createHome();
  const app = project(home, "app", logs(3));
  home.write(app.file(".gitignore"), "archive/\n");
  home.git(app.memory, "init");
  home.git(app.memory, "add", ".");
  const { workspace, agenda } = open(home);
  const [{ id, members }] = await agenda();
  const ticked = members.map((member) => ({ id: member.id, version: versionOfMember(member) }));
  const together = await proposeAnswer(workspace, { decisionId: id, answer: "archive", ticked, unticked: [] });
  for (const proposal of [together, await decide(workspace, "archive", ticked[0])])
    expect(proposal).toMatchObject({ confirm: true, plan: { notices: [expect.stringMatching(/^Git tracks/)] } });
});

test("dead links go with one answer, but for the one that is unticked", async () => {
  const home = createHome();
  const app = project(home, "app", { "here.md": note("here") }, 3, indexOf(["kiln.md", "glaze.md", "wheel.md"]));
  const shown = (await openReview(home).call("agenda", { scope: null, open: null })).open;
  expect(shown.members[0].quote).toBe("- [kiln.md](kiln.md) — about it");
  await open(home).answer("dead-link", "unlink", ({ title }) => title.endsWith("line 3"));
  expect(home.read(app.file("MEMORY.md"))).toBe(indexOf(["here.md", "glaze.md"]));
});

test("the agenda names the step that Undo takes back, whichever review it was given in", async () => {
  const home = createHome();
  project(home, "app", { ...logs(3), "plain.md": note("plain") });
  const review = openReview(home);
  await open(home).answer("logs", "keep");
  await review.start();
  await review.answer("delete", "plain");
  const { lastStep } = await review.call("agenda", { scope: null });
  expect([lastStep, (await review.perform("reviewUndo", {})).summary]).toEqual([
    "Delete plain.md",
    "Undo: Delete plain.md",
  ]);
});

test("the notes that one commit left behind follow it with one answer", async () => {
  const home = createHome();
  const citing = (path) => ({
    "prices.md": note("prices", { body: `Prices are in \`${path}\`.` }),
    "rounding.md": note("rounding", { body: `Mind the rounding in \`${path}\`.` }),
  });
  const app = project(home, "app", citing("src/price.ts"));
  commit(home, app.dir, 200, "Add prices", { "src/price.ts": "1", "src/cart.ts": "2" });
  commit(home, app.dir, 20, "Move prices", { "src/price.ts": null, "lib/price.ts": "1" });
  // The agenda is not called empty while git has yet to answer.
  expect((await openReview(home).call("agenda", { scope: null })).waiting).toMatchObject([{ kind: "stale" }]);
  const review = open(home);
  await evidenceOf(review.workspace).gather();
  await review.answer("stale", "update");
  for (const [path, text] of Object.entries(citing("lib/price.ts"))) expect(home.read(app.file(path))).toBe(text);
});

test("Undo after a member's own fix takes back that fix, and not the answer before it", async () => {
  const home = createHome();
  const app = project(home, "app", logs(3), 100, indexOf(["kiln.md"]));
  await open(home).answer("logs", "archive");
  const review = openReview(home);
  await review.perform("reviewFix", (await review.call("agenda", { scope: null, open: null })).open.members[0].fix);
  expect(home.read(app.file("MEMORY.md"))).not.toContain("kiln");
  await review.perform("reviewUndo", {});
  expect(home.read(app.file("MEMORY.md"))).toBe(indexOf(["kiln.md"]));
});

test("a secret in a read-only file does not keep the others from being redacted", async () => {
  const home = createHome();
  const app = project(home, "app", {
    "latin.md": Buffer.from(note("latin", { body: `Café ${FAKE_SECRETS.github}` }), "latin1"),
    "plain.md": note("plain", { body: FAKE_SECRETS.anthropic }),
  });
  const review = open(home);
  await review.answer("secret", "redact");
  expect(home.read(app.file("plain.md"))).toContain("REDACTED");
  await expect(review.answer("secret", "redact")).rejects.toThrow("latin.md is not valid UTF-8");
});

test("a redaction is listed with what was done, and Undo passes over it", async () => {
  const home = createHome();
  project(home, "app", { "a.md": note("a", { body: `ghp_${"a1B2c3D4e5F6".repeat(3)}` }) });
  await open(home).answer("secret", "redact");
  const { done, lastStep } = await openReview(home).call("agenda", { scope: null });
  expect([done, lastStep]).toEqual([["Redact 1 secret"], null]);
});

test("a fit tells the indexes that are too long from those that are nearly full", async () => {
  const home = createHome();
  const facts = (count) => times(count, (i) => `- Fact ${i}\n`).join("");
  const app = project(home, "app", {}, 1, facts(210));
  home.write(`${app.dir}/.claude/agent-memory/helper/MEMORY.md`, facts(190));
  home.write(`${app.dir}/.claude/agents/helper.md`, "---\nname: helper\ndescription: Helps\nmemory: project\n---\n");
  const { title } = (await open(home).agenda()).find(({ kind }) => kind === "fit");
  expect(title).toBe("app: 1 index is too long to load whole, and 1 is nearly full. Make room?");
});
