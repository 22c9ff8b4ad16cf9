import { renameSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { daysAgo, note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { isKnown, type RecordedState } from "@/lib/changes/plan";
import { Transcript } from "@/lib/cli/demo/transcript";
import { recordOutsideChanges } from "@/lib/disk/history/outside";
import { purgeSecret } from "@/lib/disk/history/purge";
import { listTrash } from "@/lib/disk/history/trash";
import { catchUpWithTranscripts, readingOf } from "./catch-up";

function setUp(text?: string) {
  const home = createHome();
  const app = home.project("app", { "other.md": "Other.\n" });
  const file = app.file("a.md");
  const slug = home.slugDir(app.dir);
  if (text) home.write(file, text, daysAgo(1));
  const workspace = openWorkspace(home);
  const shown = (state: RecordedState) =>
    isKnown(state) ? Buffer.from(workspace.history.blobs.get(state.version)).toString() : state;
  const look = () => {
    workspace.rescan();
    return recordOutsideChanges(workspace);
  };
  /** Oldest first: author, before, after. */
  const story = async () => {
    await catchUpWithTranscripts(workspace);
    await look();
    const changes = workspace.history.list().toReversed();
    return changes.flatMap(({ by, files }) => files.map(({ before, after }) => [by, shown(before), shown(after)]));
  };
  const past = (days = 5, more = {}) => new Transcript({ cwd: app.dir, at: daysAgo(days), ...more }).says("Hello.");
  /** Writes the file as the client would; the transcript is saved by the function returned. */
  const live = async (before: string | null, after: string) => {
    await sleep(5);
    home.write(file, after);
    const transcript = new Transcript({ cwd: app.dir, at: Date.now() - 999 }).write(file, after, before);
    await sleep(5);
    return () => transcript.save(slug);
  };
  return { home, file, slug, workspace, look, story, past, live };
}

test("a first run rebuilds each version, and skips failed calls", async () => {
  const { file, slug, story, past, workspace } = setUp("three\n");
  const first = past(5).write(file, "one\n").fails("Edit", file).edit(file, "one\n", "one", "two");
  first.save(slug);
  past(4).write(file, "three\n", "two\n").fails("Write", file).save(slug);
  expect(await story()).toEqual([
    ["claude", null, "one\n"],
    ["claude", "one\n", "two\n"],
    ["claude", "two\n", "three\n"],
  ]);
  expect(workspace.history.list().at(-1)?.conversation).toBe(first.id);
});

test.each(["disk", "transcript"])("a write is Claude's when the %s is seen first", async (first) => {
  const { look, story, live } = setUp("one\n");
  await look();
  const save = await live("one\n", "two\n");
  if (first === "disk") expect(await look()).toMatchObject([{ by: "outside" }]);
  save();
  expect(await story()).toEqual([["claude", "one\n", "two\n"]]);
});

test.each([false, true])("one outside record is split among its authors (newest first: %s)", async (isReversed) => {
  const { home, file, look, story, live } = setUp("seen\n");
  await look();
  const saves = [await live("by hand\n", "one\n"), await live("one\n", "two\n")];
  home.write(file, "by hand again\n");
  await look();
  for (const save of isReversed ? saves.reverse() : saves) {
    save();
    await story();
  }
  expect(await story()).toEqual([
    ["outside", "seen\n", "by hand\n"],
    ["claude", "by hand\n", "one\n"],
    ["claude", "one\n", "two\n"],
    ["outside", "two\n", "by hand again\n"],
  ]);
});

test("going back by hand to what Claude once wrote is not Claude's doing", async () => {
  const { home, file, slug, look, story, past } = setUp("mine\n");
  past().write(file, "old\n").save(slug);
  await look();
  home.write(file, "old\n");
  await look();
  expect((await story()).map(([by]) => by)).toEqual(["claude", "outside"]);
});

test("a write is recorded once, and not again after it was removed", async () => {
  const { home, file, slug, story, past, workspace } = setUp("one\n");
  const original = past().write(file, "one\n");
  original.save(slug);
  home.write(`${slug}/fork.jsonl`, original.text.replaceAll(original.id, "fork"));
  expect(await story()).toHaveLength(1);
  for (const change of workspace.history.list()) workspace.history.remove(change);
  rmSync(home.path(".state/transcripts/ledger.json"));
  await catchUpWithTranscripts(openWorkspace(home));
  expect(await story()).toEqual([]);
});

test("a note that only a transcript shows is in the trash", async () => {
  const { file, slug, story, past, workspace } = setUp();
  past().write(file, "gone\n").save(slug);
  await story();
  expect(listTrash(workspace.history)).toMatchObject([{ file, onlyInTranscript: true }]);
});

test("a long file's edit is rebuilt only from a whole read in the same conversation", async () => {
  const long = `first\n${"filler\n".repeat(2000)}`;
  const { file, slug, story, past } = setUp("now\n");
  past(5).edit(file, long, "first", "1st").save(slug);
  past(4).read(file, long).edit(file, long, "first", "1st").save(slug);
  expect(await story()).toEqual([
    ["claude", "unknown", "unknown"],
    ["claude", long, long.replace("first", "1st")],
  ]);
});

test("a CRLF file is never given LF versions", async () => {
  const { file, slug, story, past } = setUp("two\r\n");
  past().edit(file, "one\n", "one", "two").save(slug);
  expect(await story()).toEqual([["claude", "unknown", "two\r\n"]]);
});

test("a sub-agent's stamped note is known only by the version written during its call", async () => {
  const stamped = note("a", { modified: new Date(Number(daysAgo(3)) + 1500).toISOString() });
  const { file, slug, story, past } = setUp(stamped);
  past(4, { agentId: "x" }).write(file, note("a")).save(slug);
  const calledAt = Date.parse(/modified: (.*)/.exec(stamped)?.[1] ?? "") - 1500;
  past(0, { agentId: "y", at: calledAt }).write(file, note("a"), "").save(slug);
  expect(await story()).toEqual([
    ["claude", null, "unknown"],
    ["claude", "unknown", stamped],
  ]);
});

test("a purged secret stays out of rebuilt history", async () => {
  const { home, file, slug, story, past, workspace } = setUp("clean\n");
  await purgeSecret(workspace, "hunter2-value");
  past().write(file, "key hunter2-value\n").edit(file, "key hunter2-value\n", "key hunter2-value", "clean").save(slug);
  expect(await story()).toEqual([
    ["claude", null, "purged"],
    ["claude", "purged", "clean\n"],
  ]);
  renameSync(home.state, home.path("kept"));
  expect(JSON.stringify(home.snapshot(home.path("kept")))).not.toContain("hunter2");
});

test("writes to files that are not memory leave no record", async () => {
  const { home, file, slug, story, past } = setUp();
  const elsewhere = ["code/app/memory/x.md", "projects/app/memory/x.md", ".bashrc"].map(home.path);
  const transcript = past().write(file.replace("a.md", "../../../settings.md"), "x\n");
  for (const path of elsewhere) transcript.write(path, "x\n");
  transcript.save(slug);
  expect(await story()).toEqual([]);
});

test("a catch-up told where to look keeps what it knew of the other directories", async () => {
  const { home, file, slug, workspace, past } = setUp("two\n");
  const elsewhere = home.slugDir(home.path("code/hotfix"));
  past(5).write(file, "one\n").save(elsewhere);
  await catchUpWithTranscripts(workspace, undefined, new Set([slug]));
  past(4).write(file, "two\n", "one\n").save(slug);
  past(3).read(file).save(elsewhere);
  await catchUpWithTranscripts(workspace, undefined, new Set([slug]));
  expect(
    readingOf(workspace)
      ?.entries.map(({ slugDir }) => slugDir)
      .sort(),
  ).toEqual([slug, elsewhere]);
  expect(workspace.history.list().map(({ by }) => by)).toEqual(["claude", "claude"]);
});

test("a rebuilt record that a power cut lost comes back once transcripts/ is deleted", async () => {
  const { home, file, slug, workspace, story, past } = setUp("two\n");
  past(5).write(file, "one\n").edit(file, "one\n", "one", "two").save(slug);
  await story();
  const whole = workspace.history.list();
  home.write(workspace.state.path("history", "changes", `${whole[0]?.id}.json`), "");
  rmSync(workspace.state.path("transcripts"), { recursive: true });
  const next = openWorkspace(home);
  await catchUpWithTranscripts(next);
  expect(next.history.list().map(({ id, files }) => [id, files[0]?.after])).toEqual(
    whole.map(({ id, files }) => [id, files[0]?.after]),
  );
});
