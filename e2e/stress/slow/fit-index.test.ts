import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FAKE_SECRETS } from "@/e2e/support/findings";
import { daysAgo, note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { planUndo } from "@/lib/actions/activity/undo";
import { fitIndex } from "@/lib/changes/fit/fit-index";
import { listTrash } from "@/lib/disk/history/trash";
import { lineLoads } from "@/lib/memory/client/load";
import { reachOf } from "@/lib/memory/index/reach";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

async function fit(files, options = {}, mtime = daysAgo(50)) {
  const home = createHome();
  const project = home.project("app", files);
  fs.utimesSync(project.file("MEMORY.md"), mtime, mtime);
  const workspace = openWorkspace(home);
  const [before] = workspace.model.folders;
  const plan = workspace.plan((builder) => fitIndex(builder, before, options));
  await workspace.apply(plan);
  return { before, after: workspace.model.folders[0], plan, workspace };
}

function expectPromiseKept({ before, after }) {
  expect(after.index.load.cutAt).toBeNull();
  const reach = reachOf(after);
  const reached = [after.index, ...after.notes.filter(({ path }) => reach.get(path).reach !== "none")];
  // A stray indent goes where it would put a line under a new neighbour.
  const linesOf = ({ text }) => text.split("\n").map((line) => line.trimStart());
  const lines = new Set(reached.flatMap(linesOf));
  expect(linesOf(before.index).filter((line) => line && !lines.has(line))).toEqual([]);
  for (const { path } of before.notes)
    if (reachOf(before).get(path).reach !== "none") expect(reach.get(path).reach).not.toBe("none");
}

test("a diary moves into one dated note, oldest first, and the index keeps its date", async () => {
  const day = (i) => `2020-01-${String(i + 1).padStart(2, "0")}`;
  const diary = times(28, (i) => `## Work of ${day(i)}\n\n${times(8, (n) => `- step ${n} of day ${i}`).join("\n")}\n`);
  const result = await fit({ "MEMORY.md": `# Memory\n\n${diary.join("\n")}` });
  expectPromiseKept(result);
  const { index, notes } = result.after;
  expect(index.load.lines).toBeLessThan(140);
  expect(index.text).toContain("- step 0 of day 27\n");
  expect(index.text).toContain("- [Notes of 2020-01-01 to 2020-01-16](notes-of-2020-01-01.md) — Work of 2020-01-01;");
  expect(notes[0]).toMatchObject({
    type: "project",
    modifiedMs: Date.UTC(2020, 0, 16),
    mtimeMs: expect.closeTo(Date.UTC(2020, 0, 16), 0),
  });
  expect(index.mtimeMs).toBeCloseTo(result.before.index.mtimeMs, 0);
});

test("finished work moves before rules do, and a pointer holds whole words", async () => {
  const finished = [
    "## Kiln controller rollout (ticket 12, 2020-03-14) — COMPLETE",
    "Key points:",
    "- **Thermocouple drift**: recalibrate after forty firings",
    "- Cooling schedules above nine hundred degrees are set in the controller itself",
    ...times(120, () => "- Glaze test tiles: on the left shelf"),
  ];
  const { after } = await fit({
    "MEMORY.md": [...finished, "## Rules", ...times(90, (i) => `- rule ${i}`)].join("\n"),
  });
  expect(after.notes.map(({ path, description }) => [path, description])).toEqual([
    [
      "kiln-controller-rollout.md",
      "Thermocouple drift; Cooling schedules above nine hundred degrees are…; Glaze test tiles",
    ],
  ]);
});

test("pointers go to sub-indexes, but not feedback, what is held, or what Claude opens", async () => {
  const files = Object.fromEntries(
    times(240, (i) => [
      `n${i}.md`,
      note(`n${i}`, { type: i === 239 ? "feedback" : "project", modified: "2020-01-01" }),
    ]),
  );
  const index = times(240, (i) => `- [N${i}](n${i}.md) — hook ${i}\r\n`).join("");
  const result = await fit(
    { ...files, "MEMORY.md": index },
    { hold: [238], opened: (path) => (path === "n230.md" ? 9 : 0) },
  );
  expectPromiseKept(result);
  const reach = (i) => reachOf(result.after).get(`n${i}.md`).reach;
  expect([239, 237, 230, 0, 236].map(reach)).toEqual(["loads", "loads", "loads", "loads", "via-note"]);
  expect(result.after.index.crlf).toBe(true);
  expect(result.workspace.plan((builder) => fitIndex(builder, result.after)).steps).toEqual([]);
});

test("feedback moves only when it alone overflows, and the plan says so", async () => {
  const result = await fit({ "MEMORY.md": `## Feedback\n${times(230, (i) => `- rule ${i}`).join("\n")}` });
  expectPromiseKept(result);
  expect(result.plan.notices[0]).toMatch(/alone are over the limit/);
});

test.each([
  ["a table", "| Note | When |\n|---|---|\n", (i) => `| [N${i}](n${i}.md) | hook ${i} |\n`],
  ["a nested list", "- Notes\n", (i) => `  - [N${i}](n${i}.md) — hook ${i}\n`],
])("%s of pointers moves row by row, each part under its head, and feedback stays", async (_, head, row) => {
  const notes = times(210, (i) => [`n${i}.md`, note(`n${i}`, { type: i > 206 ? "feedback" : "project" })]);
  const result = await fit({
    ...Object.fromEntries(notes),
    "MEMORY.md": `# Memory\n\n${head}${times(210, row).join("")}`,
  });
  expectPromiseKept(result);
  const { after, plan } = result;
  expect(plan.notices).toEqual([]);
  expect([207, 208, 209].map((i) => reachOf(after).get(`n${i}.md`).reach)).toEqual(["loads", "loads", "loads"]);
  expect(after.index.load.lines).toBeGreaterThan(130);
  for (const { text } of [after.index, ...after.notes.filter(({ name }) => name.startsWith("More entries"))])
    expect(text.split(`\n\n${head}${row(0).slice(0, 4)}`)).toHaveLength(2);
});

test("a section that is held back stays whole", async () => {
  const diary = `## Diary\n${times(30, (i) => `- day ${i}\n`).join("")}`;
  const { after } = await fit(
    { "MEMORY.md": `${diary}\n## Rest\n${times(215, (i) => `- [N](n${i}.md)\n`).join("")}` },
    { hold: [1] },
  );
  expect([after.index.text.startsWith(diary), after.index.load.cutAt]).toEqual([true, null]);
});

test("reference links move with their targets", async () => {
  const index = [...times(230, (i) => `- [N${i}][r${i}] — hook`), "", ...times(230, (i) => `[r${i}]: n${i}.md`)];
  const { after } = await fit({ "MEMORY.md": index.join("\n") });
  const texts = [after.index, ...after.notes].map(({ text }) => text).join("\n");
  expect(texts.match(/^- \[N(\d+)\]\(n\1\.md\) — hook$/gm)).toHaveLength(230);
});

test("a key in a heading reaches no file name or pointer", async () => {
  const { after } = await fit({
    "MEMORY.md": `## Token ${FAKE_SECRETS.github}\n${times(210, (i) => `- step ${i}`).join("\n")}\n`,
  });
  expect([after.notes.map(({ path }) => path), after.index.text]).toEqual([
    ["token.md"],
    expect.not.stringContaining("ghp"),
  ]);
});

test("undoing it puts none of its notes in the trash", async () => {
  const { workspace } = await fit({ "MEMORY.md": `## Steps\n${times(210, (i) => `- step ${i}`).join("\n")}\n` });
  const { history } = workspace;
  await workspace.apply(planUndo(workspace, history.list()[0].id));
  expect([workspace.model.folders[0].notes, listTrash(history)]).toEqual([[], []]);
});

const piece = fc.oneof(
  fc.constantFrom(
    "",
    "",
    "---",
    "<!-- hidden\n\n## not a heading\n-->",
    "```sh\n# code\n\nmake\n```",
    "| a | b |\n|---|---|\n| 1 | 2 |",
  ),
  fc.tuple(fc.constantFrom("#", "##", "##", "###"), fc.nat(30)).map(([marks, n]) => `${marks} Topic ${n}`),
  fc.constantFrom(
    ["| a |", "|---|", ...times(8, (n) => `| [Row ${n}](n${n}.md) |`)].join("\n"),
    ["- Parent", ...times(8, (n) => `  - [Child ${n}](n${n + 4}.md)`)].join("\n"),
  ),
  { weight: 4, arbitrary: fc.nat(11).map((n) => `- [Note ${n}](n${n}.md) — a hook`) },
  {
    weight: 4,
    arbitrary: fc
      .tuple(fc.constantFrom("- ", "1. ", "", "  - ", "> "), fc.nat(), fc.nat(60))
      .map(([lead, n, words]) => `${lead}fact ${n} ${"語 word ".repeat(words)}`),
  },
);

test("on random indexes, everything loads and no line is lost", async () => {
  const notes = Object.fromEntries(
    times(12, (i) => [`n${i}.md`, note(`n${i}`, { type: i < 2 ? "feedback" : "project" })]),
  );
  const indexes = fc.tuple(
    fc.array(piece, { minLength: 120, maxLength: 500, size: "max" }),
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom("", "\n```\nopen"),
  );
  await fc.assert(
    fc.asyncProperty(indexes, async ([pieces, eol, end]) => {
      const result = await fit({ ...notes, "MEMORY.md": (pieces.join("\n") + end).replaceAll("\n", eol) });
      expectPromiseKept(result);
      const { line, reach } = reachOf(result.after).get("n0.md");
      if (reachOf(result.before).get("n0.md").line && !result.plan.notices.length) {
        expect([reach, lineLoads(result.after.index.load, line)]).toEqual(["loads", true]);
      }
    }),
    { numRuns: 25, endOnFailure: true },
  );
});

const { NOTES_FOLDER } = process.env;
const realFolders = NOTES_FOLDER
  ? fs.readdirSync(NOTES_FOLDER).filter((name) => fs.existsSync(join(NOTES_FOLDER, name, "MEMORY.md")))
  : [];
for (const name of realFolders) {
  test(`a copy of ${name} keeps the promise`, async () => {
    const dir = join(NOTES_FOLDER, name);
    const result = await fit(
      Object.fromEntries(fs.readdirSync(dir).map((file) => [file, fs.readFileSync(join(dir, file))])),
    );
    expectPromiseKept(result);
    expect(result.after.index.load.lines).toBeLessThan(140);
  });
}
