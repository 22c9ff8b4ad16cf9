// Every change to an index keeps what its lines mean, loses no text unasked, and can be taken back after later edits.
import { join, resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { commentsIn, linkedNotes, meaningsIn, randomIndex } from "@/e2e/support/meaning";
import { addEntry } from "@/lib/changes/entries/add-entries";
import { setEntry } from "@/lib/changes/entries/edit-index";
import { raiseEntry } from "@/lib/changes/entries/raise-entry";
import { fitIndex } from "@/lib/changes/fit/fit-index";
import { mergeIndex } from "@/lib/changes/merge/merge-index";
import { deleteNotes } from "@/lib/changes/notes/delete-notes";
import { mergeNotes } from "@/lib/changes/notes/merge-notes";
import { moveNotes } from "@/lib/changes/notes/move-notes";
import { PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolder, plannedIndex, plannedNote } from "@/lib/changes/planned-folder";
import { restoreEntries } from "@/lib/changes/restore/entries";
import { removeCards } from "@/lib/changes/review/cards";
import { instructionDraft, promote } from "@/lib/changes/review/promote";
import { cardsOf } from "@/lib/memory/cards";
import { lineLoads } from "@/lib/memory/client/load";
import { parseEntries } from "@/lib/memory/index/entries";
import { reachOf } from "@/lib/memory/index/reach";
import { moveEntry } from "@/lib/memory/index/reorder";
import { mergeEdits } from "@/lib/memory/index/three-way";

const RUNS = Number(process.env.RUNS ?? 24);
const check = (numRuns, ...args) => fc.assert(fc.property(...args), { numRuns, endOnFailure: true });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");

/** A plan over folders that exist only in memory: `a`, and `b` if it is given. Each linked note exists. */
function world(indexes, { withChildren = false, files = {} } = {}) {
  const disk = new Map(Object.entries(files).map(([path, text]) => [resolve("/", path), text]));
  const folders = Object.entries(indexes).map(([id, text]) => {
    const path = resolve("/", id);
    const onDisk = (name, source) => {
      disk.set(join(path, name), source.text);
      return { ...source, file: join(path, name), version: "v" };
    };
    const names = [
      ...new Set([...linkedNotes(text), ...Object.keys(files).flatMap((file) => file.split(`${id}/`)[1] ?? [])]),
    ];
    const notes = names.sort().map((name) => onDisk(name, plannedNote(name, files[`${id}/${name}`] ?? note(name), 1)));
    const index = onDisk("MEMORY.md", plannedIndex(text, { kind: "project" }));
    return { id, path, name: id, aliases: [], kind: "project", trusted: true, notes, index };
  });
  const read = (file) =>
    disk.has(file) ? { bytes: Buffer.from(disk.get(file)), version: "v", mtimeMs: 1, mode: 0o644 } : null;
  const plan = new PlanBuilder({ folders }, read, 2, withChildren);
  const [a, b] = folders;
  const text = (path = "a/MEMORY.md") => plan.text(resolve("/", path));
  return { plan, a, b, text, after: () => plannedFolder(plan, a) };
}

/** Each mark that is still there stands under the same marks. Gives those that are gone. */
function expectMeaningKept(before, ...after) {
  const now = meaningsIn(...after);
  const was = [...meaningsIn(before)];
  const kept = was.filter(([mark]) => now.has(mark));
  expect(
    kept.map(([mark]) => [mark, now.get(mark)]),
    after.join("\n=====\n"),
  ).toEqual(kept);
  return was.flatMap(([mark]) => (now.has(mark) ? [] : mark));
}

const marksOf = (text) => text.match(/w\d+x/g) ?? [];
const pickFrom = (items, n) => items[n % items.length];
const lineWith = (index, text) => index.split("\n").find((line) => line.includes(text));
const liveNotes = (index) => linkedNotes(index.replace(/<!--.*?-->/gs, ""));
const withNotes = randomIndex().filter((index) => liveNotes(index).length > 0);
const FILLER = `\n## Filler\n\n${times(205, (i) => `- filler ${i}\n`)}`;

describe("on random indexes", () => {
  test("deleting a note takes out its own line at most, and restoring it brings that back", () =>
    check(RUNS, withNotes, fc.nat(), (index, n) => {
      const path = pickFrom(liveNotes(index), n);
      const { plan, a, text } = world({ a: index });
      deleteNotes(plan, a, [path]);
      const own = marksOf(lineWith(index, `(${path})`));
      expect(own).toEqual(expect.arrayContaining(expectMeaningKept(index, text())));
      expect(liveNotes(text())).not.toContain(path);
      expect(commentsIn(text()).length).toBeGreaterThanOrEqual(commentsIn(index).length - 1);

      plan.save(join(a.path, path), note(path));
      restoreEntries(plan, a, [path], () => [index], new Set());
      expect(expectMeaningKept(index, text())).toEqual([]);
      expect(lineWith(text(), `(${path})`).trim()).toBe(lineWith(index, `(${path})`).trim());
    }));

  test("deleting a card takes out what it showed, and the lines under it only if asked", () =>
    check(RUNS, randomIndex(), fc.nat(), fc.boolean(), (index, n, withChildren) => {
      const { plan, a, text } = world({ a: index }, { withChildren });
      const card = pickFrom(
        cardsOf(a).filter(({ lines }) => lines),
        n,
      );
      fc.pre(card !== undefined);
      removeCards(plan, [card]);
      const shown = marksOf(card.body);
      const isUnderCard = (mark) => shown.some((over) => meaningsIn(index).get(mark)[0].includes(over));
      const unasked = expectMeaningKept(index, text()).filter((mark) => !shown.includes(mark));
      expect(unasked.filter((mark) => !(withChildren && isUnderCard(mark)))).toEqual([]);
    }));

  test("adding and rewording an entry leave every other line as it is", () =>
    check(RUNS, withNotes, fc.nat(), (index, n) => {
      const { plan, a, text } = world({ a: index });
      addEntry(plan, a, "- [w900x](new.md) — hook", "feedback");
      setEntry(plan, a, pickFrom(liveNotes(index), n), { hook: "reworded" });
      expect(expectMeaningKept(index, text())).toEqual([]);
      expect(commentsIn(text())).toEqual(commentsIn(index));
      expect(meaningsIn(text()).get("w900x")).toEqual([""]);
    }));

  test.each([true, false])("a note's entry arrives under its headings and parents (copy: %s)", (copy) =>
    check(RUNS, withNotes, randomIndex({ first: 500 }), fc.nat(), (index, other, n) => {
      const { plan, b, text } = world({ a: index, b: other });
      moveNotes(plan, [{ folderId: "a", path: pickFrom(liveNotes(index), n) }], b, { copy });
      expect(expectMeaningKept(index, text(), text("b/MEMORY.md"))).toEqual([]);
      expect(expectMeaningKept(other, text("b/MEMORY.md"))).toEqual([]);
    }),
  );

  test("merging two indexes keeps both, and merging again changes nothing", () =>
    check(RUNS, randomIndex(), randomIndex({ first: 500 }), (existing, incoming) => {
      const merged = mergeIndex(existing, incoming);
      expect([...expectMeaningKept(existing, merged), ...expectMeaningKept(incoming, merged)]).toEqual([]);
      expect(commentsIn(merged)).toEqual(expect.arrayContaining(commentsIn(existing, incoming)));
      expect(mergeIndex(merged, incoming)).toBe(merged);
    }));

  test("a promoted fact stands under its own headings, never under the file's", () =>
    check(RUNS, randomIndex(), randomIndex({ first: 500 }), fc.nat(), (index, rules, n) => {
      const { plan, a, text } = world({ a: index }, { files: { "CLAUDE.md": rules } });
      const card = pickFrom(
        cardsOf(a).filter(({ lines }) => lines),
        n,
      );
      fc.pre(card !== undefined);
      const file = resolve("/CLAUDE.md");
      promote(plan, [card], { file, realFile: file }, { text: instructionDraft(card), keepSource: false });
      expect(expectMeaningKept(index, text(), text("CLAUDE.md"))).toEqual([]);
      expect(expectMeaningKept(rules, text("CLAUDE.md"))).toEqual([]);
    }));

  test("reordering takes no line from under its parent", () =>
    check(RUNS, randomIndex(), fc.nat(), fc.nat(), (index, from, to) => {
      const { length } = parseEntries(index);
      const moved = length ? moveEntry(index, from % length, to % length)?.text : undefined;
      // Taking an entry to another section is what the user asked for.
      const flat = (text) => text.replace(/^#+ .*/gm, "## S");
      expect(expectMeaningKept(flat(index), flat(moved ?? index))).toEqual([]);
      expect(marksOf(moved ?? index).sort()).toEqual(marksOf(index).sort());
    }));

  test("a raised entry loads, under what it stood under", () =>
    check(RUNS / 3, randomIndex({ first: 500 }), withNotes, fc.nat(), (top, low, n) => {
      const index = `${top}${FILLER}\n## w999x\n\n${low.replace(/^---.*?---\n|# Memory/gs, "")}`;
      const { plan, a, text, after } = world({ a: index });
      const path = pickFrom(liveNotes(low), n);
      raiseEntry(plan, a, reachOf(a).get(path).line, "v");
      expect(expectMeaningKept(index, text())).toEqual([]);
      expect(reachOf(after()).get(path).reach).toBe("loads");
    }));

  test("a fitted index loads whole, and its lines keep their meaning in a few notes", () =>
    check(RUNS / 6, randomIndex({ least: 60, most: 120 }), (index) => {
      const { plan, a, after } = world({ a: index });
      fitIndex(plan, a);
      const fitted = after();
      const texts = [fitted.index, ...fitted.notes].map(({ text }) => text.replace(/^.*\]\((?!n\d|code).*\n/gm, ""));
      expect(expectMeaningKept(index, ...texts)).toEqual([]);
      expect(commentsIn(...texts)).toEqual(commentsIn(index));
      expect([fitted.index.load.cutAt, fitted.notes.length - a.notes.length < 12]).toEqual([null, true]);
    }));

  const edits = {
    delete: ({ plan, a }, path) => deleteNotes(plan, a, [path]),
    reword: ({ plan, a }, path) => setEntry(plan, a, path, { hook: "reworded" }),
    add: ({ plan, a }) => addEntry(plan, a, "- [w900x](new.md)", "user"),
  };
  test.each(Object.keys(edits))("a line that Claude adds later stays when a %s is taken back", (name) =>
    check(RUNS, withNotes, fc.nat(), (index, n) => {
      const edited = world({ a: index });
      edits[name](edited, pickFrom(liveNotes(index), n));
      const now = `${edited.text()}\n## Later\n\n- w901x\n`;
      expect(mergeEdits(edited.text(), index, now).text?.replace(/^\n/, "")).toBe(`${index}\n## Later\n\n- w901x\n`);
    }),
  );
});

describe("by example", () => {
  test("fitting keeps staging and production apart", () => {
    const list = (name, first) =>
      `  - On ${name}:\n${times(110, (i) => `    - [w${first + i}x](n${first + i}.md) — hook\n`)}`;
    const index = `- w1000x Databases\n${list("w1001x staging", 0)}${list("w1002x prod", 200)}`;
    const { plan, a, after } = world({ a: index });
    fitIndex(plan, a);
    const texts = [after().index, ...after().notes].map(({ text }) => text.replace(/^.*\]\(more.*\n/gm, ""));
    expect(expectMeaningKept(index, ...texts)).toEqual([]);
  });

  test("72 sections of one pointer each make one note", () => {
    const { plan, a, after } = world({ a: times(72, (i) => `## Topic ${i}\n- [N](n${i}.md) — hook\n\n`) });
    fitIndex(plan, a);
    expect([after().notes.length - 72, after().index.load.cutAt]).toEqual([1, null]);
  });

  test("a second raised entry does not push the first back out, and what stops loading is named", () => {
    const index = `## Production\n${times(199, (i) => `- prod ${i}\n`)}\n## Local sandbox\n- Safe to drop\n- Seeds nightly\n`;
    const first = world({ a: index });
    raiseEntry(first.plan, first.a, 203, "v");
    expect(first.plan.build("").notices).toEqual([expect.stringContaining("“prod 196”, “prod 197”, “prod 198”")]);
    const second = world({ a: first.text() });
    raiseEntry(second.plan, second.a, first.text().split("\n").indexOf("- Seeds nightly") + 1, "v");
    expect(second.text()).toMatch(/^## Local sandbox\n- Seeds nightly\n- Safe to drop\n\n## Production\n/);
    expect(second.text().match(/## Local sandbox/g)).toHaveLength(1);
  });

  test("where its heading cannot go higher, other lines make room for a raised entry", () => {
    const { plan, a, text, after } = world({
      a: `${times(210, (i) => `- fact ${i}\n`)}\n## Sandbox\n- Safe to drop\n`,
    });
    raiseEntry(plan, a, 213, "v");
    expect(text()).toMatch(/## Sandbox\n- Safe to drop\n$/);
    expect(lineLoads(after().index.load, text().trimEnd().split("\n").length)).toBe(true);
    expect(plan.build("").notices).toEqual([expect.stringContaining("stop loading: “fact")]);
  });

  test.each([
    [
      "joins no list of the file's",
      "## Never do any of these\n- push\n",
      "## Never do any of these\n- push\n\n## From memory\n\n- Use pnpm\n",
    ],
    [
      "is not there already in a comment",
      "<!--\n- Use pnpm\n-->\n",
      "<!--\n- Use pnpm\n-->\n\n## From memory\n\n- Use pnpm\n",
    ],
    [
      "is not there already under a prohibition",
      "## Never\n- Use pnpm\n",
      "## Never\n- Use pnpm\n\n## From memory\n\n- Use pnpm\n",
    ],
    ["is not written twice", "## Tools\n- Use pnpm\n", "## Tools\n- Use pnpm\n"],
  ])("a promoted fact %s", (_, rules, expected) => {
    const { plan, a, text } = world({ a: "- Use pnpm\n" }, { files: { "CLAUDE.md": rules } });
    const file = resolve("/CLAUDE.md");
    promote(plan, cardsOf(a), { file, realFile: file }, { text: "- Use pnpm", keepSource: false });
    expect(text("CLAUDE.md")).toBe(expected);
  });

  test("a promoted note takes along its description and the lines under its entry", () => {
    const files = {
      "a/n1.md": note("Deploys", { description: "Never deploy on Friday", body: "**Why:** nobody is on call." }),
    };
    const { plan, a, text } = world(
      { a: "## Production\n- [Deploys](n1.md) — EU only\n  - except hotfixes\n- other\n" },
      { files },
    );
    const [card] = cardsOf(a);
    const file = resolve("/CLAUDE.md");
    promote(plan, [card], { file, realFile: file }, { text: instructionDraft(card), keepSource: false });
    expect([text("CLAUDE.md"), text()]).toEqual([
      "## Production: Deploys\n\nNever deploy on Friday\n\nEU only\n\n**Why:** nobody is on call.\n\n- except hotfixes\n",
      "## Production\n- other\n",
    ]);
  });

  test("a conflict copy's line stays under its heading", () => {
    const files = { "a/copy.md": "## Rules\n- a\n- new rule\n\n## Done\n- b\n" };
    const { plan, a, text } = world({ a: "## Rules\n- a\n\n## Done\n- b\n" }, { files });
    mergeNotes(plan, a, "MEMORY.md", "copy.md");
    expect(text()).toBe(files["a/copy.md"]);
  });

  test("merged duplicates keep both descriptions and the lines under both entries, with one Why", () => {
    const body = (how) => `Use pnpm.\n\n**Why:** it is quick.\n**How to apply:** ${how}`;
    const files = {
      "a/n1.md": note("one", { description: "pnpm here", body: body("always.") }),
      "a/n2.md": note("two", { description: "npm breaks the lock file", body: body("in CI too.") }),
    };
    const { plan, a, text } = world({ a: "- [One](n1.md) — pnpm\n- [Two](n2.md) — pnpm\n  - version 9\n" }, { files });
    mergeNotes(plan, a, "n1.md", "n2.md");
    expect(text()).toBe("- [One](n1.md) — pnpm\n  - version 9\n");
    expect(text("a/n1.md")).toBe(`${files["a/n1.md"]}\n**How to apply:** in CI too.\n\nnpm breaks the lock file\n`);
  });

  test("copying a note again changes nothing", () => {
    const files = { "a/n1.md": note("one"), "b/n1.md": note("one") };
    const { plan, b } = world({ a: "- [One](n1.md)\n", b: "- [One](n1.md)\n" }, { files });
    moveNotes(plan, [{ folderId: "a", path: "n1.md" }], b, { copy: true });
    expect(plan.build("").steps).toEqual([]);
  });
});
