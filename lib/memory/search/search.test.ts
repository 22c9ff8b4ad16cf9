import { basename } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { matchSpans, termsOf } from "@/lib/memory/text/fold";
import { search } from "./search";

function hitsFor(query: string, files: Record<string, string>) {
  const home = createHome();
  home.project("app", files);
  home.write("code/app/CLAUDE.md", "Run the linter.\n");
  return search(openWorkspace(home).model, query).hits.map((hit) => ({ ...hit, file: basename(hit.file) }));
}

test.each([
  ["configuracao", "A Configuração fica aqui"],
  ["CONFIGURAÇÃO", "a configuracao fica aqui"],
  ["café", "un cafe\u0301 noir"],
  ["花火", "夏の花火大会"],
  ["데이터", "실제 데이터베이스"],
  ["c++ (v2", "Built with C++ (v2)"],
  ["second first", "first, then second"],
  ["lodz", "The office in Łódź"],
  ["soren aero", "Ask Søren on Ærø"],
  ["diyarbakir dakovo", "From Diyarbakır to Đakovo"],
  ["ﾃﾞｰﾀﾍﾞｰｽ", "本物のデータベース"],
  ["データベース", "本物のﾃﾞｰﾀﾍﾞｰｽ"],
  ["데이터", "실제 데이터베이스".normalize("NFD")],
  ["“never  push”", "Never push to main"],
  ['"never push to"', "Never **push** to main"],
  ["don't", "Don’t push"],
])("%s finds %s", (query, line) => {
  expect(hitsFor(query, { "a.md": `Ação…\n\n${line}\n`, "b.md": "Other" })).toMatchObject([
    { file: "a.md", line: 3, excerpt: line },
  ]);
  for (const term of termsOf(query)) expect(matchSpans(line, [term]), term).not.toEqual([]);
});

test.each([
  ["run the\n  real tests", "run the real tests"],
  ["> run the\n> real tests", "> run the real tests"],
  ["Zoë: run the\nreal tests", "Zoë: run the real tests"],
  ["run the\nréal tests", "run the réal tests"],
  ["run thé\nréal tests", "run thé réal tests"],
])("a phrase is found, shown and marked across a line break: %j", (text, excerpt) => {
  const apart = "thé\nnot\nréal, real the";
  const hits = hitsFor('"the real"', { "a.md": `Title\n${text}\nMore\n`, "b.md": apart });
  expect(hits).toMatchObject([{ file: "a.md", line: 2, excerpt }]);
  expect(matchSpans(excerpt, ["the real"]).map(({ start, end }) => end - start)).toEqual([8]);
});

test.each(["memory", "name", "description", "metadata", "type", "session", "e2e", "2031"])(
  "%s is found where it is said, and not in the bookkeeping of every note",
  (word) => {
    const stamps = "node_type: memory\n  type: user\n  originSessionId: 0e2e1\n  modified: 2031-04-05";
    const head = `---\nname: Zoë\ndescription: Ação\nmetadata:\n  ${stamps}\n---\n`;
    const inline = "---\nname: c\nmetadata: { node_type: memory, type: user, modified: 2031-04-05 }\n---\nOther\n";
    const hits = hitsFor(word, { "a.md": `${head}Other\n`, "b.md": `${head}Its ${word}\n`, "c.md": inline });
    expect(hits).toMatchObject([{ file: "b.md", line: 10, excerpt: `Its ${word}` }]);
  },
);

test("a field of the author's own is searched", () => {
  expect(hitsFor("billing", { "a.md": "---\nname: a\ntags: [billing]\n---\n" })).toMatchObject([{ line: 3 }]);
});

test("a name ranks above a description, and that above the text; indexes and instructions are searched too", () => {
  const hits = hitsFor("linter", {
    "a.md": note("a", { body: "The linter is slow." }),
    "b.md": note("b", { description: "Which linter" }),
    "c.md": note("linter"),
    "MEMORY.md": "- The linter runs on save\n",
  }).map(({ file }) => file);
  expect(hits.slice(0, 2)).toEqual(["c.md", "b.md"]);
  expect(hits.slice(2).sort()).toEqual(["CLAUDE.md", "MEMORY.md", "a.md"]);
});

test("the excerpt of a long line holds the match", () => {
  const [hit] = hitsFor("needle", { "a.md": `${"ação ".repeat(900)}needle${" more".repeat(900)}` });
  expect(hit.excerpt).toMatch(/^….{0,100}needle.{0,200}…$/);
});

test.each(["", "  ", "slow absent"])("%j finds nothing", (query) => {
  expect(hitsFor(query, { "a.md": "slow" })).toEqual([]);
});

test("a search gives the same whatever was searched before it, and a limit keeps the best", () => {
  const home = createHome();
  const words = ["ab", "abc", "ÁBC", "bc", "cab", "b"];
  const bodies = fc.sample(fc.array(fc.constantFrom(...words), { maxLength: 4 }), 40);
  home.project("app", Object.fromEntries(bodies.map((body, i) => [`${i}.md`, body.join(" ")])));
  const { model } = openWorkspace(home);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."abc "), maxLength: 6 }), (query) => {
      const { hits } = search({ ...model }, query);
      expect(search(model, query).hits).toEqual(hits);
      expect(search(model, query, { limit: 3 }).hits).toEqual(hits.slice(0, 3));
    }),
  );
});
