import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { openReview } from "@/e2e/support/review";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { UNDER_WINE } from "@/e2e/support/wine.mjs";
import { holdingIn, keepHolding } from "@/lib/actions/verify/keep-holding";
import { promptToCopy } from "@/lib/actions/verify/prompt-to-copy";
import { prepareRequest } from "@/lib/actions/verify/request";
import { checkAnswers } from "@/lib/actions/verify/take-answers";
import { purgeSecret } from "@/lib/disk/history/purge";
import { discardFromTrash } from "@/lib/disk/history/purge-trash";
import { listTrash } from "@/lib/disk/history/trash";
import { secretFilesUnder } from "@/lib/disk/verify/secret-files";
import { addVerdicts, readVerdicts } from "@/lib/disk/verify/verdicts";
import { verdictOn } from "./views";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const PORT = { file: "server.js", line: 2, quote: "port = 8080" };
const portIs = (port) => note("port", { body: `The port is ${port}.` });

function setUp(files = {}) {
  const home = createHome();
  const index = "- [Port](port.md) — where it listens\n- [Tabs](tabs.md) — how to indent\n";
  const app = home.project("app", { "MEMORY.md": index, "port.md": portIs(80), "tabs.md": note("tabs"), ...files });
  home.write(`${app.dir}/server.js`, `// The server\r\nconst port = 8080;\r\nconst token = "${TOKEN}";\r\n`);
  async function take(...answers) {
    const workspace = openWorkspace(home);
    const whole = answers.map((own) => ({
      file: app.file("port.md"),
      verdict: "outdated",
      reason: "It moved.",
      evidence: [PORT],
      ...own,
    }));
    const taken = await checkAnswers(workspace, whole, { folders: workspace.model.folders, dir: app.dir });
    await addVerdicts(workspace, taken.verdicts);
    return { verdict: Object.values(taken.verdicts)[0], dropped: taken.dropped.map(({ why }) => why) };
  }
  const open = async () => {
    const review = openReview(home);
    const { waiting } = await review.call("agenda", { scope: null });
    const id = waiting.find(({ kind }) => kind === "verdict")?.id;
    return id && (await review.call("agenda", { scope: null, open: id })).open;
  };
  const answer = ({ id, members }, given, text = undefined) =>
    openReview(home).perform("answerDecision", { decisionId: id, answer: given, ticked: members, unticked: [], text });
  const shown = (path = "port.md") => {
    const workspace = openWorkspace(home);
    return verdictOn(workspace, workspace.model.folders[0].id, path);
  };
  return { home, app, take, open, answer, shown, undo: () => openReview(home).perform("reviewUndo", {}) };
}

test("a verdict needs a quote that stands on its line, inside the repository or the folder", async () => {
  const { home, app, take } = setUp();
  const outside = home.write("code/outside.txt", "\nport = 8080\n");
  if (!UNDER_WINE) symlinkSync(outside, `${app.dir}/link.txt`);
  const wrong = [
    ...[{ quote: "port = 80;" }, { quote: " " }, { quote: "t" }, { line: 1 }, { line: 0 }, { line: 2.5 }],
    ...["../outside.txt", outside, "link.txt", "absent.js", ".", "a\0b"].map((file) => ({ file })),
  ];
  const taken = await take(...wrong.map((own) => ({ evidence: [{ ...PORT, ...own }] })));
  expect(taken).toEqual({ verdict: undefined, dropped: wrong.map(() => "no-quote") });

  const ofNote = { file: app.file("tabs.md"), line: 8, quote: "Text of tabs." };
  const { verdict } = await take({
    evidence: [{ ...PORT, line: 1 }, { ...PORT, quote: "The server\n const  port", line: 1 }, ofNote],
  });
  expect(verdict.quotes.map(({ text }) => text)).toEqual(["// The server\nconst port = 8080;", "Text of tabs."]);
  expect((await take({ verdict: "unsure", evidence: [] })).verdict.verdict).toBe("unsure");
  expect((await take({ file: ofNote.file, verdict: "holds", evidence: [ofNote] })).dropped).toEqual(["no-quote"]);
});

test("a guessed quote opens no file that Claude is denied", async () => {
  const { home, app, take } = setUp();
  const deny = (...rules) => JSON.stringify({ permissions: { deny: rules.map((rule) => `Read(${rule})`) } });
  home.write(`${home.config}/settings.json`, deny("./.env", "*.pem", "~/code/app/own/"));
  home.write(`${app.dir}/.claude/settings.json`, deny("/vault/**"));
  for (const file of [".env", "keys/a.pem", "own/a.txt", "vault/deep/a.txt", "open.txt"]) {
    home.write(`${app.dir}/${file}`, "PASS=hunter2\n");
    const { dropped } = await take({ evidence: [{ file, line: 1, quote: "PASS" }] });
    expect(dropped, file).toEqual(file === "open.txt" ? [] : ["no-quote"]);
  }
});

test("an answer as a conversation writes it is understood", async () => {
  const { home, app, take } = setUp();
  const loose = [
    { text: null, version: null },
    { verdict: "unsure", evidence: undefined },
    { evidence: [{ file: "gone.js", quote: "It is not there." }, PORT] },
    { file: app.file("port.md").replace(home.dir, "~") },
  ];
  expect((await take(...loose)).dropped).toEqual([]);
});

test.skipIf(UNDER_WINE)(
  "a note that is a link can be named by its target, and quoted against another (Wine has no symlinks)",
  async () => {
    const { home, app, take } = setUp();
    const target = home.write("dotfiles/linked.md", "The port is 81.\n");
    symlinkSync(target, app.file("linked.md"));
    const evidence = [{ file: app.file("linked.md"), line: 1, quote: "port is 81" }];
    const taken = await take({ file: target }, { evidence }, { file: target, verdict: "holds", evidence });
    expect(taken.dropped).toEqual(["no-quote"]);
  },
);

test("a secret is denied also in memory that the dashboard does not list", async () => {
  const { home, app } = setUp({ "picture.png": Buffer.from([137, 80, 0, 0, 0, 1]) });
  const files = [
    ...["key.md", "keys.txt", "port.md.bak", ".old/port.md"].map((name) => app.file(name)),
    ...["web/CLAUDE.md", ".claude/rules/web.md", "web/.claude/agent-memory/dev/key.md"].map((name) =>
      join(app.dir, name),
    ),
  ];
  for (const file of files) home.write(file, TOKEN);
  const denied = await secretFilesUnder(openWorkspace(home).model, [app.dir, app.memory]);
  expect(denied.sort()).toEqual(files.sort());
});

test("a proposed text brings no character that its diff would not show", async () => {
  const { verdict } = await setUp().take({ text: `\ufeff${portIs("8080\u{e0041}\u202e")}` });
  expect(verdict.text).toBe(portIs(8080));
});

test("a quote at the end of a long line is shown", async () => {
  const { take } = setUp({ "long.md": `${"Words and words. ".repeat(60)}The port is 8080.` });
  const { verdict } = await take({ evidence: [{ file: "long.md", line: 1, quote: "port is 8080" }] });
  expect(verdict.quotes[0].text).toMatch(/^….*The port is 8080\.$/);
});

test("one bad answer hides no other, and no secret is stored", async () => {
  const { home, app, take } = setUp({ "key.md": note("key", { body: TOKEN }) });
  const leaky = {
    reason: `It is ${TOKEN}.`,
    text: portIs(TOKEN),
    evidence: [{ ...PORT, line: 3, quote: "const token" }],
  };
  const others = [
    { verdict: "wrong" },
    { file: `${app.dir}/server.js` },
    { version: "old" },
    { file: app.file("key.md") },
  ];
  const { verdict, dropped } = await take(...others, leaky);
  expect(dropped).toEqual(["malformed", "not-a-note", "out-of-date", "secret"]);
  expect([verdict.verdict, verdict.text]).toEqual(["outdated", undefined]);
  expect(home.read(".state/verdicts.json")).not.toContain(TOKEN.slice(8));
});

test("nothing changes until a verdict is accepted; the file keeps its line endings, and undo asks again", async () => {
  const { home, app, take, open, answer, shown, undo } = setUp({ "port.md": portIs(80).replaceAll("\n", "\r\n") });
  const before = home.snapshot();
  await take({ text: portIs(8080).trim() });
  const decision = await open();
  const changed = decision.members[0].proposal.diff.hunks[0].lines.filter((line) => !line.startsWith(" "));
  expect(changed).toEqual(["-The port is 80.", "+The port is 8080."]);
  expect(home.snapshot()).toEqual(before);
  await answer(decision, "accept");
  expect(home.read(app.file("port.md"))).toMatch(/---\r\n\r\nThe port is 8080\.\r\n$/);
  expect([await open(), shown()]).toEqual([undefined, null]);
  await undo();
  expect(home.snapshot()).toEqual(before);
  await answer(await open(), "reject");
  expect([await open(), shown(), home.snapshot()]).toEqual([undefined, null, before]);
  await undo();
  expect(await open()).toBeTruthy();
});

test("a verdict on a note that has changed since is out of date, and cannot be accepted", async () => {
  const { home, app, take, open, answer, shown } = setUp();
  await take({ text: portIs(8080) });
  const decision = await open();
  home.write(app.file("port.md"), portIs(3000));
  await expect(answer(decision, "accept")).rejects.toThrow();
  expect([await open(), shown().isOutOfDate, home.read(app.file("port.md"))]).toEqual([undefined, true, portIs(3000)]);
});

test("facts in an index are judged too, and the user can give a text where Claude gave none", async () => {
  const { home, app, take, open, answer } = setUp({ "MEMORY.md": "- The port is 80\n" });
  await take({ file: app.file("MEMORY.md") });
  await expect(answer(await open(), "accept")).rejects.toThrow("There is no text");
  await answer(await open(), "accept", "- The port is 8080\n");
  expect(home.read(app.file("MEMORY.md"))).toBe("- The port is 8080\n");
});

test("all that holds is kept at once, also when that dates the notes", async () => {
  const { home, app, take, open, shown, undo } = setUp();
  await take({ verdict: "holds" }, { verdict: "holds", file: app.file("tabs.md") });
  await openReview(home).call("setReviewSettings", { refreshModified: true });
  expect(await open()).toBeUndefined();
  const workspace = openWorkspace(home);
  const { plan, afterApply } = await keepHolding(workspace, null);
  await afterApply(await workspace.apply(plan));
  expect(plan.summary).toBe("Keep 2 notes that hold");
  expect([holdingIn(workspace, null), shown().isOutOfDate]).toEqual([[], false]);
  await undo();
  expect(holdingIn(openWorkspace(home), null)).toHaveLength(2);
});

test("a request leads with the doubted notes, and leaves out secrets, the archive and what has a verdict", async () => {
  const late = note("late", { body: "The migration is in progress.", modified: "2020-03-01" });
  const { home, app, take } = setUp({ "late.md": late, "key.md": TOKEN, "archive/old.md": note("old") });
  await take({ verdict: "holds" });
  const workspace = openWorkspace(home);
  const request = await prepareRequest(workspace, { folders: workspace.model.folders });
  expect(request).toMatchObject({
    files: [app.file("late.md"), app.file("tabs.md")],
    withheld: [app.file("key.md")],
    answered: 1,
  });
  expect(request.batches[0].prompt).toContain("Line 9: Says “in progress”");
});

test("a damaged verdict is left out", async () => {
  const { home, app, open, shown } = setUp();
  home.write(
    ".state/verdicts.json",
    JSON.stringify({ version: 1, data: { [app.file("port.md")]: { verdict: "outdated" } } }),
  );
  expect([await open(), shown()]).toEqual([undefined, null]);
});

test("deleting a note for good takes the verdicts that repeat its text, and no others", async () => {
  const { home, app, take } = setUp({ "other.md": note("other") });
  const quoting = { file: app.file("tabs.md"), evidence: [{ file: app.file("port.md"), line: 8, quote: "is 80" }] };
  await take({ text: portIs(8080) }, quoting, { file: app.file("other.md") });
  const workspace = openWorkspace(home);
  const judged = () => Object.keys(readVerdicts(workspace.state));
  await workspace.apply(workspace.plan((plan) => plan.remove(app.file("port.md")) ?? "Delete"));
  expect(judged()).toHaveLength(3);

  // A new note under the old name does not save the verdict on the old one.
  await workspace.apply(workspace.plan((plan) => plan.save(app.file("port.md"), note("newcomer")) ?? "Save"));
  await discardFromTrash(workspace, listTrash(workspace.history));
  expect(judged()).not.toContain(app.file("port.md"));

  await workspace.apply(workspace.plan((plan) => plan.remove(app.file("port.md")) ?? "Delete"));
  await discardFromTrash(workspace, listTrash(workspace.history));
  expect(judged()).toEqual([app.file("other.md")]);
});

test("purging a secret takes a verdict that names it", async () => {
  const { home, app, take } = setUp();
  await take({ reason: "It no longer takes Tr0ub4dor9x." }, { file: app.file("tabs.md") });
  const workspace = openWorkspace(home);
  await purgeSecret(workspace, "Tr0ub4dor9x");
  expect(Object.keys(readVerdicts(workspace.state))).toEqual([app.file("tabs.md")]);
});

test("a prompt to copy warns Claude off every file with a secret that it names, whatever was asked", async () => {
  const { home, app } = setUp({ "key.md": note("key", { body: `Use ${TOKEN}.` }) });
  const { model } = openWorkspace(home);
  const key = app.file("key.md");
  const port = { file: app.file("port.md"), findings: [] };
  const doubt = { rule: "contradiction", message: "They differ.", other: { file: key } };
  const warning = `Do not open these, which hold a secret:\n- ${key}\n`;
  for (const question of [
    { subjects: [{ file: key, findings: [] }] },
    { subjects: [{ ...port, findings: [doubt] }] },
    { subjects: [port], folder: model.folders[0].path },
  ]) {
    expect(await promptToCopy(model, question)).toContain(warning);
  }
  expect(await promptToCopy(model, { subjects: [port] })).not.toContain("Do not open");
});
