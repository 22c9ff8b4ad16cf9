// e2e/fixtures/format-1/state was written by the first release, for the notes in state-memory beside it.
// Every later version must open it whole: never regenerate it, and add a fixture for each new format.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { openReview } from "../support/review";
import { createHome } from "../support/vitest";

const FIXTURE = fileURLToPath(new URL("../fixtures/format-1", import.meta.url));
const MADE_AT = "2026-12-25T08:00:00Z";

const hash = (text: string, length: number) => createHash("sha256").update(text).digest("hex").slice(0, length);
const filesIn = (dir: string) =>
  fs.readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((path) => fs.statSync(join(dir, path)).isFile());

function install() {
  const home = createHome();
  const shop = home.project("shop");
  fs.cpSync(join(FIXTURE, "state-memory"), shop.memory, { recursive: true });
  const dirs = { HOME: home.dir, SLUG_DIR: home.slugDir(shop.dir) };
  // These ids hash a path. They are spelled out because the way to derive them is part of the format.
  const folderId = hash(shop.memory, 16);
  const ids = {
    FOLDER: folderId,
    DRAFT: hash(`note:${folderId}/deploys.md`, 32),
    FINDING: hash(["unindexed-note", shop.file("unlisted.md"), "", 1].join("\0"), 16),
  };
  const fill = (text: string) =>
    text
      .replace(/"__(HOME|SLUG_DIR)__([^"]*)"/g, (_, name, rest) => JSON.stringify(join(dirs[name], rest)))
      .replace(/__(FOLDER|DRAFT|FINDING)_ID__/g, (_, name) => ids[name]);
  for (const path of filesIn(join(FIXTURE, "state")))
    home.write(join(home.state, fill(path)), fill(fs.readFileSync(join(FIXTURE, "state", path), "utf8")));
  return { home, folderId, ...shop };
}

test("history opens whole, and its edit can still be undone", () => {
  const { home, file } = install();
  const { changes } = home.json("history");
  expect(changes.map(({ by, summary, undone }) => [by, summary, undone])).toEqual([
    ["dashboard", "Delete retired.md", false],
    ["dashboard", "Undo: Edit ports.md", false],
    ["dashboard", "Edit ports.md", true],
    ["dashboard", "Edit deploys.md", false],
    ["outside", "Edit unlisted.md", false],
    ["claude", "Create ports.md", false],
  ]);
  expect(home.run("undo", changes[3].id).status).toBe(0);
  expect(home.read(file("deploys.md"))).toContain("Text of deploys.");
  expect(fs.statSync(file("deploys.md")).mtime).toEqual(new Date("2025-03-01T09:00:00Z"));
  expect(filesIn(home.state).filter((path) => path.includes("damaged"))).toEqual([]);
});

test("the draft, the dismissal, the accepted change and the trash are all there", async () => {
  const { home, folderId, file } = install();
  const server = await home.serve();
  const draft = await server.call("draft", { target: { kind: "note", folderId, path: "deploys.md" } });
  expect(draft.mine.text).toContain("Deploy on Thursdays.");
  expect(await server.call("findings", { scope: {} })).toMatchObject({ groups: [], dismissed: 1 });
  expect(await server.call("activityCount")).toBe(0);
  const { rows: changes } = await server.call("activity");
  expect(changes.map(({ learned }) => learned && `${learned.verb}: ${learned.text}`)).toEqual([
    null,
    null,
    "Changed: A mistake.",
    "Changed: Deploy on Tuesdays.",
    "Changed: Changed in an editor.",
    "Added: About ports",
  ]);

  const { rows } = await server.call("trash");
  expect(rows.map((row) => row.file)).toEqual([file("retired.md")]);
  await server.perform("restoreFromTrash", { items: rows });
  expect(home.read(file("retired.md"))).toContain("Text of retired.");
  expect(home.read(file("MEMORY.md"))).toContain("- [retired](retired.md) — when retired matters\n");
});

test("the note that was kept in a review is not due again", async () => {
  vi.setSystemTime(MADE_AT);
  onTestFinished(() => void vi.useRealTimers());
  const { home } = install();
  expect(await openReview(home).start()).toEqual(["unlisted"]);
  fs.rmSync(join(home.state, "review"), { recursive: true });
  expect((await openReview(home).start()).sort()).toEqual(["ports", "unlisted"]);
});
