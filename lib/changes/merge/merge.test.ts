import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedIndex, plannedNote } from "@/lib/changes/planned-folder";
import { parseEntries } from "@/lib/memory/index/entries";
import { reachOf } from "@/lib/memory/index/reach";
import { linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import type { Folder, Model } from "@/lib/memory/model";
import { type MergeOptions, mergeInto } from "./merge";

type Files = Record<string, string>;
const note = (name: string, body: string) => `---\nname: ${name}\ndescription: About ${name}\n---\n\n${body}\n`;
const lf = (text: string) => text.replaceAll("\r\n", "\n");

function folderOf(files: Files): Folder {
  const paths = Object.keys(files).filter((path) => path.endsWith(".md") && path !== "MEMORY.md");
  const notes = paths.sort().map((path) => plannedNote(path, lf(files[path] ?? ""), 1));
  const index = plannedIndex(files["MEMORY.md"] === undefined ? null : lf(files["MEMORY.md"]), { kind: "project" });
  return { path: "/m", aliases: [] as string[], name: "app", kind: "project", trusted: true, notes, index } as Folder;
}

function merge(existing: Files, incoming: Files, options?: MergeOptions) {
  const relative = (file: string) => file.replaceAll("\\", "/").slice("/m/".length);
  const read = (file: string) => {
    const text = existing[relative(file)];
    return text === undefined ? null : { bytes: Buffer.from(text), version: text, mtimeMs: 1, mode: 0o644 };
  };
  const plan = new PlanBuilder({} as Model, read, 0);
  const files = Object.entries(incoming).map(([path, text]) => ({ path, bytes: Buffer.from(text), mtimeMs: 2 }));
  const report = mergeInto(plan, folderOf(existing), files, options);
  const { steps, notices } = plan.build("");
  const written = steps.map(({ file, write }) => [relative(file), Buffer.from(write?.bytes ?? []).toString()]);
  return { files: { ...existing, ...Object.fromEntries(written) } as Files, steps, notices, report };
}
const mergedIndex = (existing: string, incoming: string, notes: Files = {}) =>
  merge({ ...notes, "MEMORY.md": existing }, { ...notes, "MEMORY.md": incoming }).files["MEMORY.md"];

describe("notes", () => {
  test("arrive in an empty folder with their bytes and mtime", () => {
    const incoming = { "MEMORY.md": "\ufeff- [A](a.md)\r\n", "a.md": "text\r\n", "img/x.png": "\0png", ".keep": "" };
    const { files, steps } = merge({}, incoming);
    expect(files).toEqual(incoming);
    expect(steps.map(({ write }) => write?.mtimeMs)).toEqual([2, 2, 2, 2]);
  });

  test("of one name are both kept, and each side's links still lead to its own", () => {
    const { files } = merge(
      { "db.md": note("db", "Postgres"), "MEMORY.md": "- [DB](db.md) — pg\n" },
      {
        "db.md": note("db", "SQLite"),
        "ci.md": note("ci", "See [[db]], [db.md](./db.md#x) and `db.md`."),
        "MEMORY.md": "- [DB](db.md) — lite\n- [CI](ci.md)\n",
      },
    );
    expect(files).toEqual({
      "db.md": note("db", "Postgres"),
      "db-merged.md": note("db", "SQLite").replace("name: db", "name: db-merged"),
      "ci.md": note("ci", "See [[db-merged]], [db.md](./db-merged.md#x) and `db-merged.md`."),
      "MEMORY.md": "- [DB](db.md) — pg\n- [DB](db-merged.md) — lite\n- [CI](ci.md)\n",
    });
  });

  test.each([
    ["existing", "old", "- [A](a.md) — old\n"],
    ["incoming", "new", "- [A](a.md) — new\n"],
  ] as const)("follow the choice %s, and so does their entry", (choice, text, index) => {
    const side = (word: string) => ({ "a.md": word, "MEMORY.md": `- [A](a.md) — ${word}\n` });
    const { files } = merge(side("old"), side("new"), { choices: { "a.md": choice } });
    expect(files).toEqual({ "a.md": text, "MEMORY.md": index });
  });

  test("that differ only in line endings collapse; names that differ only in case do not collide", () => {
    const { files } = merge({ "a.md": "x\n", "B.md": "1" }, { "a.md": "x\r\n", "b.md": "2" });
    expect(files).toEqual({ "a.md": "x\n", "B.md": "1", "b-merged.md": "2" });
  });

  test("get the new project path, but a longer name is left alone", () => {
    const replace = [{ from: "/code/app", to: "/src/shop" }];
    const { files } = merge({}, { "a.md": "/code/app/src, /code/app. /code/app-old /x/code/app" }, { replace });
    expect(files["a.md"]).toBe("/src/shop/src, /src/shop. /code/app-old /x/code/app");
  });

  test("that are omitted take their entries with them", () => {
    const incoming = { "a.md": "a", "b.md": "b", "MEMORY.md": "- [A](a.md)\n- [B](b.md)\n" };
    expect(merge({}, incoming, { omit: ["a.md"] }).files).toEqual({ "b.md": "b", "MEMORY.md": "- [B](b.md)\n" });
  });

  test("cannot leave the folder", () => {
    expect(() => merge({}, { "../a.md": "" })).toThrow("not a path inside");
  });
});

describe("indexes", () => {
  test("merge by section", () => {
    expect(
      mergedIndex(
        "# Shop\n\n## Build\n- Use pnpm\n\n## Ports\n| App | Port |\n|---|---|\n| api | 1 |\n",
        "# Memory\n\n## ports\n| App | Port |\n|--|--|\n| web | 2 |\n\n## Build\n* Use pnpm\n- Node 22\n\n## Deploy\n- Use pnpm\n",
      ),
    ).toBe(
      "# Shop\n\n## Build\n- Use pnpm\n- Node 22\n\n## Ports\n| App | Port |\n|---|---|\n| api | 1 |\n| web | 2 |\n\n## Deploy\n- Use pnpm\n\n<!-- From a merged index: # Memory -->\n",
    );
  });

  test("keep one entry for one note, with both hooks", () => {
    expect(mergedIndex("- [A](a.md) — one\n", "- [a](./a.md): two\n", { "a.md": "" })).toBe("- [A](a.md) — one; two\n");
  });

  test.each([
    ["a title", "- [Deploy](a.md)", "- [Never on Friday](a.md)", "- [Deploy](a.md) — Never on Friday"],
    ["a title and hook", "- [A](a.md) — one", "- [Release](a.md) — two", "- [A](a.md) — one; Release: two"],
    [
      "the opposite hook",
      "- [A](a.md) — do not use npm",
      "- [A](a.md) — use npm",
      "- [A](a.md) — do not use npm; use npm",
    ],
    ["another number", "- [A](a.md) — port 3000", "- [A](a.md) — port 300", "- [A](a.md) — port 3000; port 300"],
    ["sub-items", "- Tools\n  - pnpm", "- Tools\n  - pnpm\n  - node", "- Tools\n  - pnpm\n  - node"],
    [
      "a nested pointer under its own parent",
      "- Production\n  - [P](p.md)\n- Staging\n  - [S](s.md)",
      "- Production\n    - [A](a.md) — never wipe\n    - read-only",
      "- Production\n  - [P](p.md)\n  - [A](a.md) — never wipe\n  - read-only\n- Staging\n  - [S](s.md)",
    ],
    [
      "reference links",
      "- [P][1]\n\n[1]: p.md",
      "- [A][1] — one\n\n[1]: a.md",
      "- [P][1]\n- [A](a.md) — one\n\n[1]: p.md",
    ],
    ["a title that says something", "# Billing\n- x", "# Sandbox\n- y", "# Billing\n- x\n\n# Sandbox\n- y"],
    ["a line that is here under a condition", "## Never\n- x", "- x", "- x\n\n## Never\n- x"],
    [
      "a pointer that is here under another",
      "## Prod\n- [A](a.md)",
      "## Sandbox\n- [A](a.md)",
      "## Prod\n- [A](a.md)\n\n## Sandbox\n- [A](a.md)",
    ],
    ["code, with its line", "Prod:\n```\nx\n```", "Dev:\n```\nx\n```", "Prod:\n```\nx\n```\n\nDev:\n```\nx\n```"],
    [
      "a step, in its place",
      "1. build\n2. push",
      "1. back up\n2. build\n3. test",
      "1. back up\n1. build\n3. test\n2. push",
    ],
    ["a line beside a label's list", "Never:\n- x\n\n- y", "- z", "- z\n\nNever:\n- x\n\n- y"],
    ["an empty heading", "- x", "## Soon", "- x\n\n## Soon"],
    ["an entry after an open fence", "```\nx", "- [A](a.md)", "```\nx\n```\n\n- [A](a.md)"],
    ["a late heading", "- x", "- y\n# Never\n- z", "- x\n- y\n\n## Never\n- z"],
    ["an entry commented out here", "<!--\n- [A](a.md)\n-->", "- [A](a.md)", "<!--\n- [A](a.md)\n-->\n\n- [A](a.md)"],
    ["a comment, whole", "<!--\n\n- a\n-->\n- x", "<!--\n\n- b\n-->\n- x", "<!--\n\n- a\n-->\n- x\n\n<!--\n\n- b\n-->"],
    [
      "frontmatter and title",
      "# Shop\n- x",
      "---\nowner: ana\n---\n# Index\n- x",
      "# Shop\n- x\n\n<!-- From a merged index: # Index -->\n<!-- From a merged index: owner: ana -->",
    ],
  ])("take in %s, once", (_, existing, incoming, expected) => {
    const into = (index: string) => mergedIndex(`${index}\n`, `${incoming}\n`, { "a.md": "" });
    expect([into(existing), into(expected)]).toEqual([`${expected}\n`, `${expected}\n`]);
  });

  test("keep frontmatter on top", () => {
    expect(mergedIndex("---\na: b\n---\n## S\n- x\n", "- y\n")).toBe("---\na: b\n---\n- y\n\n## S\n- x\n");
  });

  test("never hide the notes of a side that had no index", () => {
    const indexed = { "a.md": "a", "MEMORY.md": "- [A](a.md)\n" };
    const bare = { "b.md": note("b", "") };
    const expected = "- [A](a.md)\n- [b](b.md) — About b\n";
    expect(merge(indexed, bare).files["MEMORY.md"]).toBe(expected);
    expect(merge(bare, indexed).files["MEMORY.md"]).toBe(expected);
  });

  test("say when the result is too long to load", () => {
    const facts = (word: string) => Array.from({ length: 110 }, (_, i) => `- ${word} ${i}\n`).join("");
    const { notices } = merge({ "MEMORY.md": facts("a") }, { "MEMORY.md": facts("b") });
    expect(notices).toEqual(["The index of app will be too long: 20 entries will not load."]);
  });
});

test("memory that is carried back and forth ends with one note for each text", () => {
  const side = (body) => ({ "x.md": note("x", body), "MEMORY.md": "- [X](x.md) — hook\n" });
  let a = side("v2");
  let b = side("v1");
  for (let round = 0; round < 3; round++) {
    b = merge(b, a).files;
    a = merge(a, b).files;
  }
  for (const files of [a, b]) {
    const { "MEMORY.md": index, ...notes } = files;
    expect(Object.values(notes).sort()).toEqual([note("x", "v1"), note("x", "v2")]);
    expect(index).toBe(
      Object.keys(notes)
        .map((path) => `- [X](${path}) — hook\n`)
        .join(""),
    );
  }
});

const stem = fc.constantFrom("a", "b", "c", "a-merged", "sub/d");
const word = fc.integer({ min: 10, max: 25 }).map((n) => `w${n}`);
const link = stem.chain((to) => fc.constantFrom(`[[${to}]]`, `[see](${to}.md)`, `\`${to}.md\``, ""));
const line = fc.oneof(
  fc.constantFrom("", "# Title", "## One", "## Two", "### Sub", "```", "|---|"),
  fc
    .tuple(fc.constantFrom("", "", "  ", "    "), stem, word, word)
    .map(([lead, to, title, hook]) => `${lead}- [${title}](${to}.md) — ${hook}`),
  word.chain((text) => fc.constantFrom(`# ${text}`, `<!-- ${text} -->`, `<!--\n\n- ${text}\n-->`)),
  word.chain((text) => fc.constantFrom(`- ${text}`, `  - ${text}`, text, `| ${text} |`, `- a long fact about ${text}`)),
);
const side = fc
  .tuple(fc.array(fc.tuple(stem, word, link)), fc.option(fc.array(line, { maxLength: 12 })), fc.boolean())
  .map(([notes, index, crlf]): Files => {
    const files = notes.map(([name, text, to]) => [`${name}.md`, note(name, `${text} ${to}`)]);
    if (index) files.push(["MEMORY.md", `${index.join("\n")}\n`]);
    return Object.fromEntries(files.map(([path, text]) => [path, crlf ? text?.replaceAll("\n", "\r\n") : text]));
  });

test("no merge loses a note's text, an entry or the way to a note, and merging again changes nothing", () => {
  const words = (text = ""): string[] => text.match(/w\d+/g) ?? [];
  const property = fc.property(side, side, (existing, incoming) => {
    const { files, report } = merge(existing, incoming);
    const after = folderOf(files);
    const from = folderOf(incoming);
    const placeOf = (path: string | null) => report.files.find((file) => file.path === path)?.to;

    for (const [path, text] of Object.entries(existing)) if (path !== "MEMORY.md") expect(files[path]).toBe(text);
    for (const arrived of from.notes) {
      const now = after.notes.find(({ path }) => path === placeOf(arrived.path));
      expect(words(now?.text)).toEqual(words(arrived.text));
      if (reachOf(from).get(arrived.path)?.reach !== "none") {
        expect(reachOf(after).get(now?.path ?? "")?.reach).not.toBe("none");
      }
      const [was] = linksOf(arrived).map((own) => linkedPath(from, arrived.path, own));
      if (!was || !now || existing[now.path] !== undefined) continue;
      expect(linksOf(now).map((own) => linkedPath(after, now.path, own))).toEqual([placeOf(was)]);
    }
    const entries = [existing, incoming].flatMap((own) => parseEntries(lf(own["MEMORY.md"] ?? "")));
    expect(words(files["MEMORY.md"])).toEqual(expect.arrayContaining(entries.flatMap(({ text }) => words(text))));
    expect(merge(files, incoming).files).toEqual(files);
  });
  fc.assert(property, { numRuns: 200 });
});
