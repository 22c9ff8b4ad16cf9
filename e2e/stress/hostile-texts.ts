// Texts built to make a parser backtrack, rescan or recurse. Each takes the length to reach.
const run =
  (unit, lead = "", tail = "") =>
  (length) =>
    lead + unit.repeat(Math.floor((length - lead.length - tail.length) / Buffer.byteLength(unit))) + tail;

const numbered =
  (line, lead = "", tail = "") =>
  (length) => {
    let text = lead;
    for (let i = 0; text.length < length - 200; i++) text += line(i);
    return text + tail;
  };

const FENCE = ["---\nname: n\ndescription: ", "x\n---\nneedle\n"];
const laughs = [..."bcdefghijk"].map((key, i) => `${key}: &${key} [${`*${"abcdefghij"[i]},`.repeat(9)}]\n`).join("");

export const HOSTILE_TEXTS = {
  "one word": run("a"),
  "one line of words": run("needle today "),
  digits: run("1"),
  "accented letters": run("é"),
  spaces: run(" ", "a", "b"),
  "leading spaces": run(" ", "", "b"),
  "spaces in an entry": run(" ", "- [a](a.md) a", "b"),
  "spaces in a heading": run(" ", "# a", "b\nc"),
  "blank lines": run("\n", "", "a"),
  "inner blank lines": run("\n", "- [a](a.md)\n", "a"),
  "lines of spaces": run(" \n", "---\n", "a"),
  "short lines": run("a\n"),
  "carriage returns": run("\r", "a", "b"),
  dashes: run("-", "", "a"),
  rules: run("---\n"),
  "open comments": run("<!--"),
  "open comments on lines": run("<!--\n"),
  "closed comments": run("<!-- a -->\n"),
  tags: run("<a ", "<!-- a -->\n- a\n"),
  backticks: run("`"),
  "code spans": run("`src/a.ts` "),
  fences: run("```\n"),
  brackets: run("["),
  "open links": run("[a]("),
  "links on one line": run("[a](a.md) "),
  "dead links on one line": numbered((i) => `[a](n${i}.md) `, "- "),
  "wiki links": numbered((i) => `[[n${i}]] `),
  mentions: run("a.md "),
  paths: run("a/"),
  dots: run("a."),
  imports: run("@a "),
  stars: run("*", "", "a"),
  quotes: run("> ", "", "<!-- a -->"),
  headings: run("# a\n"),
  labels: run("**Why:** a\n"),
  dates: run("due by 2020-01-01 "),
  "merge markers": run("<<<<<<< a\n"),
  "secret hints": run("password=a://b:"),
  "key headers": run("-----BEGIN RSA PRIVATE KEY-----\n"),
  "one entry repeated": run("- [a](a.md) - hook\n"),
  "a long index": numbered((i) => `- [Note ${i}](n${i}.md) - what note ${i} is about, in a few more words than that\n`),
  "many facts": numbered((i) => `- always run check ${i} before the build of 2020-01-01\n`),
  "spaces in a value": run(" ", `${FENCE[0]}a`, FENCE[1]),
  "blank lines in a value": run("\n", `${FENCE[0]}>\n  a`, `  ${FENCE[1]}`),
  "brackets in a value": run("[", ...FENCE),
  "quotes in a value": run('"', ...FENCE),
  "many keys": numbered((i) => `k${i}: a: b\n`, "---\n", "---\n"),
  "one key repeated": run("type: a\n", "---\n", "---\n"),
  "YAML aliases": run("a ", `---\na: &a [x]\n${laughs}name: *k\ndescription: *k\ntype: *k\npaths: *k\n---\n`),
};
