import { appendFileSync, renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { daysAgo, note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { openedCount, readingSummary } from "@/lib/actions/transcripts/usage";
import { Transcript } from "@/lib/cli/demo/transcript";
import type { Workspace } from "@/lib/disk/workspace";
import type { Note } from "@/lib/memory/model";
import { catchUpWithTranscripts } from "./catch-up";
import { LINE_LIMIT } from "./lines";
import { originOf } from "./origin";

function setUp() {
  const home = createHome();
  const app = home.project("app", { "a.md": note("a"), "b.md": note("b"), "MEMORY.md": "- [a](a.md)\n" });
  const talk = (days: number, more = {}) => new Transcript({ cwd: app.dir, at: daysAgo(days), ...more }).says("Hello.");
  return { home, app, talk, slug: home.slugDir(app.dir), a: app.file("a.md"), b: app.file("b.md") };
}
const noteIn = ({ model }: Workspace, path: string) =>
  model.folders.flatMap(({ notes }) => notes).find((found) => found.path === path) as Note;
async function opened(workspace: Workspace, path = "a.md") {
  await catchUpWithTranscripts(workspace);
  return openedCount(workspace, noteIn(workspace, path));
}

test("counts conversations, without the writer, reads made to edit, or failed reads", async () => {
  const { home, talk, slug, a, b } = setUp();
  talk(9).write(a, note("a")).read(a).save(slug);
  talk(8).read(a).read(a).fails("Read", b).save(slug);
  talk(7)
    .read(a)
    .save(home.slugDir(home.path("code/app-hotfix")));
  talk(6).read(b).edit(b, note("b"), "Text", "Words").save(slug);
  talk(5).read(b).fails("Edit", b).save(slug);
  const workspace = openWorkspace(home);
  expect([await opened(workspace), await opened(workspace, "b.md")]).toEqual([2, 0]);
});

test("a sub-agent and a fork count with their conversation", async () => {
  const { home, talk, slug, a, b } = setUp();
  const main = talk(3).read(a);
  main.save(slug);
  talk(2, { id: main.id, agentId: "x" }).read(a).read(b).save(slug);
  home.write(`${slug}/fork.jsonl`, main.read(a).text.replaceAll(main.id, "fork"));
  const workspace = openWorkspace(home);
  expect([await opened(workspace), await opened(workspace, "b.md")]).toEqual([1, 1]);
  expect(readingSummary(workspace)).toMatchObject({ files: 3, conversations: 1 });
});

test("reads on where it stopped, even between a call and its result or within a line", async () => {
  const { home, talk, slug, a } = setUp();
  const { text } = talk(1).read(a);
  const file = home.write(`${slug}/one.jsonl`, text.slice(0, -40));
  const first = openWorkspace(home);
  expect(await opened(first)).toBe(0);
  expect(readingSummary(first)?.skipped.halfWritten).toBe(1);
  appendFileSync(file, text.slice(-40));
  const workspace = openWorkspace(home);
  const totals = new Set<number>();
  await catchUpWithTranscripts(workspace, (_done, total) => totals.add(total));
  expect([...totals]).toEqual([(text.split("\n")[2]?.length ?? 0) + 2]);
  expect(await opened(workspace)).toBe(1);
});

test("notices a transcript that was truncated, replaced by a longer one, or removed", async () => {
  const { home, talk, slug, a, b } = setUp();
  const workspace = openWorkspace(home);
  const file = home.write(`${slug}/one.jsonl`, talk(3).read(a).text);
  expect(await opened(workspace)).toBe(1);
  home.write(file, talk(3).text);
  expect(await opened(workspace)).toBe(0);
  home.write(file, talk(2).text.replace(/^.*\n/, "") + talk(1).read(b).read(b).text);
  expect([await opened(workspace), await opened(workspace, "b.md")]).toEqual([0, 1]);
  rmSync(file);
  expect(await opened(workspace, "b.md")).toBeNull();
});

test("skips and counts broken, huge and unknown lines, and reads what follows", async () => {
  const { home, talk, slug, a } = setUp();
  const unknown = talk(2).read(a).text.replace('"Read"', '"Ponder"');
  const huge = JSON.stringify({ image: "x".repeat(LINE_LIMIT + 600_000) });
  const sound = talk(1).read(a).text.replaceAll("\n", "\r\n").trimEnd();
  home.write(`${slug}/one.jsonl`, `\ufeff${unknown}{"cut":\nnot json\n${huge}\n\n${sound}`);
  const workspace = openWorkspace(home);
  expect(await opened(workspace)).toBe(1);
  expect(readingSummary(workspace)?.skipped).toEqual({ broken: 2, huge: 1, unknown: 1, halfWritten: 0 });
});

test("usage follows a note that is renamed here, and a new note of the old name starts afresh", async () => {
  const { home, app, talk, slug, a } = setUp();
  talk(1).read(a).save(slug);
  const workspace = openWorkspace(home);
  await workspace.apply(workspace.plan((plan) => `${plan.move(a, app.file("c.md"))}`));
  await workspace.apply(workspace.plan((plan) => `${plan.save(a, "New.\n")}`));
  expect([await opened(workspace, "c.md"), await opened(workspace)]).toEqual([1, 0]);
});

test("a folder named later is looked for in transcripts already read", async () => {
  const { home, talk, slug } = setUp();
  const file = home.write("handbook/c.md", note("c"));
  talk(1).read(file).save(slug);
  await catchUpWithTranscripts(openWorkspace(home));
  expect(await opened(openWorkspace(home, { folder: [home.path("handbook")] }), "c.md")).toBe(1);
});

test("a home from another machine keeps its usage", async () => {
  const { home, talk, slug, a } = setUp();
  talk(1).read(a.replace(home.dir, "/Users/ana")).save(slug);
  expect(await opened(openWorkspace(home))).toBe(1);
});

test("a note's origin is the user's last message before the write, and is not stored", async () => {
  const { home, app, talk, slug, a, b } = setUp();
  const main = talk(2).says("<system-reminder>Noise</system-reminder>Remember the zebra.").write(a, note("a"));
  const writtenAt = main.now;
  main.says("Ask an agent.").save(slug);
  talk(1, { id: main.id, agentId: "x" }).write(b, "b\n").save(slug);
  const workspace = openWorkspace(home);
  await catchUpWithTranscripts(workspace);
  const origin = { atMs: writtenAt, created: true, conversation: main.id, message: "Remember the zebra." };
  expect(await originOf(workspace, noteIn(workspace, "a.md"))).toEqual(origin);
  expect((await originOf(workspace, noteIn(workspace, "b.md")))?.message).toBe("Ask an agent.");
  renameSync(home.state, `${app.dir}/kept`);
  expect(JSON.stringify(home.snapshot(`${app.dir}/kept`))).not.toContain("zebra");
});

test("with transcripts off, nothing is read or kept", async () => {
  const { home, talk, slug, a } = setUp();
  talk(1).read(a).save(slug);
  expect(await opened(openWorkspace(home, { transcripts: false }))).toBeNull();
  expect(home.exists(".state/transcripts")).toBe(false);
});
