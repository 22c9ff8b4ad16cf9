import { join, resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { meaningsIn, randomIndex } from "@/e2e/support/meaning";
import { renameNote } from "@/lib/changes/notes/rename-note";
import { PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolder, plannedIndex, plannedNote } from "@/lib/changes/planned-folder";
import { isArchived } from "@/lib/memory/archive";
import { memoryText } from "@/lib/memory/client/what-loads";
import { atOnce } from "@/lib/memory/util/steps";
import { archiveLines } from "./archive-lines";
import { archiveNotes } from "./archive-notes";
import { unarchiveNotes } from "./unarchive";

const linkedNotes = (index) => [...new Set(index.match(/(?<=[( ])[\w/]+\.md(?=\)|$)|n\d+\.md/gm))];

/** A folder that exists only in memory. Each note that the index links to is there. */
function world(index, files = {}) {
  const path = resolve("/memory");
  const texts = { ...Object.fromEntries([...linkedNotes(index ?? "")].map((name) => [name, note(name)])), ...files };
  const disk = new Map();
  const onDisk = (name, source) => {
    disk.set(join(path, name), source.text);
    return { ...source, file: join(path, name), realFile: join(path, name), version: "v" };
  };
  const notes = Object.entries(texts).map(([name, text]) => onDisk(name, plannedNote(name, text, 1)));
  const folder = { id: "a", path, name: "app", aliases: [], dirs: [], kind: "project", trusted: true, notes };
  folder.index = index === null ? null : onDisk("MEMORY.md", plannedIndex(index, folder));
  const read = (file) =>
    disk.has(file) ? { bytes: Buffer.from(disk.get(file)), version: "v", mtimeMs: 1, mode: 0o644 } : null;
  const plan = new PlanBuilder({ folders: [folder], projects: [], configDirs: [] }, read, 2);
  const now = () => plannedFolder(plan, folder);
  return {
    plan,
    now,
    text: (name = "MEMORY.md") => plan.text(join(path, name)),
    archive: (...names) => archiveNotes(plan, folder, names),
    lines: (...pairs) =>
      archiveLines(
        plan,
        folder,
        pairs.map(([line, endLine]) => ({ line, endLine })),
      ),
    unarchive: (...names) =>
      atOnce(
        unarchiveNotes(
          plan,
          folder,
          names.map((name) => `archive/${name}`),
        ),
      ),
    archived: () =>
      now()
        .notes.filter((own) => isArchived(now(), own))
        .map((own) => own.path),
    /** The files whose bytes differ from the start. */
    changed: () => plan.build("").steps.map(({ file }) => file.slice(path.length + 1)),
  };
}

const INDEX = `# Memory

## Staging only
- [Seed](seed.md) — drop the tables first
  - takes a minute
- On Fridays:
  - [Freeze](freeze.md) — no deploys
  - [Rota](rota.md) — who is on call
- Plans: [one](one.md), [two](two.md), [three](three.md)

## Sessions
| Day | Log |
|---|---|
| [May](may.md) | first try |
| [June](june.md) | second try |

## Ports
- [Ports](ports.md) — 5433
`;
const NAMES = [...linkedNotes(INDEX)];

describe("a note", () => {
  test.each(NAMES)("%s leaves what loads, and returns to the same bytes", (name) => {
    const { archive, unarchive, text, archived, changed } = world(INDEX);
    archive(name);
    expect(text()).not.toContain(name);
    expect(text(`archive/${name}`)).toBe(note(name));
    expect(archived()).toContain(`archive/${name}`);
    unarchive(name);
    expect(text()).toBe(INDEX);
    expect(changed()).toEqual([]);
  });

  test.each([[NAMES], [NAMES.toReversed()]])("that left with all the others finds its place alone", (order) => {
    const { archive, unarchive, text } = world(INDEX);
    archive(...NAMES);
    expect(text()).not.toMatch(/\.md|takes a minute|Sessions|Ports/);
    for (const name of order) unarchive(name);
    expect(text()).toBe(INDEX);
  });

  test("is followed by links, and its own are right when it returns", () => {
    const files = { "seed.md": "See [rota](./rota.md#may) and may.md.\n", "rota.md": "After [seed](seed.md).\n" };
    const { archive, unarchive, text, changed } = world(INDEX, files);
    archive("rota.md");
    expect(text("seed.md")).toBe("See [rota](./archive/rota.md#may) and may.md.\n");
    archive("seed.md");
    unarchive("rota.md");
    expect(text("rota.md")).toBe("After [seed](archive/seed.md).\n");
    unarchive("seed.md");
    expect(changed()).toEqual([]);
  });

  test("never takes a name that is in use, either way", () => {
    const { plan, archive, unarchive, text } = world(INDEX, { "archive/Ports.md": "Older.\n" });
    archive("ports.md");
    expect(text("archive/ports-2.md")).toBe(note("ports.md"));
    plan.save(resolve("/memory/ports.md"), "Newer.\n");
    unarchive("ports-2.md");
    expect(["archive/Ports.md", "ports.md"].map(text)).toEqual(["Older.\n", "Newer.\n"]);
    expect(text()).toBe(INDEX.replace("ports.md", "ports-2.md"));
  });

  test("returns to the sub-index that listed it", () => {
    const hub = "## Old\n- [a](a.md) — one\n- [b](b.md) — two\n";
    const { archive, unarchive, text, changed } = world("- [Hub](hub.md)\n", {
      "hub.md": hub,
      "a.md": "A\n",
      "b.md": "B\n",
    });
    archive("a.md");
    expect(text("hub.md")).toBe("## Old\n- [b](b.md) — two\n");
    unarchive("a.md");
    expect(changed()).toEqual([]);
  });

  test("does not load from a folder that had no index, and the others still do", () => {
    const { archive, unarchive, now } = world(null, { "a.md": note("a"), "b.md": note("b") });
    archive("a.md");
    expect(memoryText(now())).toBe("- [b](b.md) — About b");
    unarchive("a.md");
    expect(memoryText(now())).toContain("(a.md)");
  });

  test("in someone's own archive counts only while the index does not point at it", () => {
    const index = "- [Kept](archive/kept.md) — still used\n- [Live](live.md)\n- We dropped old.md.\n";
    const files = { "archive/kept.md": "K\n", "archive/old.md": "See [live](../live.md).\n", "live.md": "L\n" };
    const { archive, unarchive, archived, text } = world(index, files);
    expect(archived()).toEqual(["archive/old.md"]);
    unarchive("old.md");
    expect(text("old.md")).toBe("See [live](live.md).\n");
    expect(text()).toBe(index);
    archive("archive/kept.md");
    expect(archived()).toContain("archive/kept.md");
  });
});

describe("lines of the index", () => {
  test.each([
    ["a section", [[11, 15]], "sessions.md"],
    ["a row", [[14, 14]], "sessions.md"],
    ["a nested item", [[8, 8]], "rota-who-is-on-call.md"],
  ])("%s leaves under its headings and returns to its place", (_, ranges, name) => {
    const { lines, unarchive, text, changed } = world(INDEX);
    lines(...ranges);
    const line = INDEX.split("\n")[ranges[0][1] - 1];
    expect(text()).not.toContain(line);
    expect(text(`archive/${name}`)).toMatch(/^## (Sessions|Staging only)$/m);
    expect(text(`archive/${name}`)).toContain(line);
    unarchive(name);
    expect(text()).toBe(INDEX);
    expect(changed()).toEqual([]);
  });

  test("leave in one plan with their notes, and bring them back", () => {
    const { lines, archive, unarchive, changed } = world(INDEX);
    lines([11, 15]);
    archive("may.md", "june.md", "seed.md");
    unarchive("ENTRIES.md", "sessions.md", "seed.md");
    expect(changed()).toEqual([]);
  });
});

test("in any index, what returns means what it meant", () => {
  const property = fc.property(randomIndex(), fc.nat(), (index, pick) => {
    const names = [...linkedNotes(index)].filter((_, i) => (pick >> (i % 30)) & 1);
    if (!names.length) return;
    const { archive, unarchive, text, archived } = world(index);
    archive(...names);
    expect(archived()).toEqual(expect.arrayContaining(names.map((name) => `archive/${name}`)));
    unarchive(...names);
    expect(meaningsIn(text())).toEqual(meaningsIn(index));
    expect([...linkedNotes(text())].sort()).toEqual([...linkedNotes(index)].sort());
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 12), endOnFailure: true });
});

test("a note renamed in the archive returns under its new name, to its old heading", () => {
  const index = "## Staging\n- [Reset](n1.md) — safe\n\n## Production\n- [Deploy](n2.md) — ask first\n";
  const { plan, now, text, archive, unarchive } = world(index);
  archive("n1.md");
  renameNote(plan, now(), "archive/n1.md", { path: "archive/reset.md" });
  unarchive("reset.md");
  expect(text()).toBe(index.replace("n1.md", "reset.md"));
  expect(now().notes.map(({ path }) => path)).toEqual(["n2.md", "reset.md"]);
});
