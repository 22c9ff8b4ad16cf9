import { filesNamed, note, times, utf16 } from "./parts.mjs";

const notes = (texts) => ({ files: Object.fromEntries(texts.map((text, n) => [`memory:n${n + 100}.md`, text])) });
const described = (descriptions) => notes(descriptions.map(note));
const named = (...names) => ({ files: filesNamed(...names.map((name) => `memory:${name}`)) });
const TAB_IF_ALLOWED = process.platform === "win32" ? "" : "\t";
const fullList = times(115, () => "x".repeat(140));

export const generatedListCases = {
  "no notes": {},
  "newest first": named("b.md", "c.md", "deep/er/still/d.md", "a.md"),
  "other files": named("a.md", "b.MD", "c.txt", ".d.md", ".e/f.md", "g/MEMORY.md", "README.md", "h.md/i.md"),
  "memory.md is not the index": named("memory.md"),
  "reserved sub-folders": named("logs/a.md", "Team/b.md", "x/sessions/c.md", "proposals/d.md", "old/e.md", "logs.md"),
  "odd file names": named(...[...` !#%&'()[]{}\`é😀${TAB_IF_ALLOWED}\u200B`].map((character) => `a${character}b.md`)),
  "symbolic links": {
    files: filesNamed("memory:a.md", "elsewhere/b.md"),
    links: { "memory:link.md": "elsewhere/b.md", "memory:linked": "elsewhere" },
  },
  "an index that is a dangling link": { ...named("a.md"), links: { "memory:MEMORY.md": "gone.md" } },
  "140 lines at most": described(times(150, () => "short")),
  "17,500 units at most": described(times(150, () => "x".repeat(140))),
  "a last line that just fits": described([...fullList, "x".repeat(114), "a"]),
  "a last line that ends at unit 17,500": described([...fullList, "x".repeat(115), "a"]),
  "a last line that does not fit": described([...fullList, "x".repeat(116), "a"]),
  "shortening at a space": described(times(100, (n) => `${"x".repeat(n + 40)} ${"y".repeat(n % 2 ? 99 : 3)}`)),
  "shortening emoji": described(["😀".repeat(99), `x${"😀".repeat(99)}`, "\u200B".repeat(20) + "x".repeat(140)]),
  "long file names": {
    files: Object.fromEntries(
      times(32, (n) => [`memory:${n % 2 ? "dd/" : ""}${"f".repeat(56 + (n >> 1))}.md`, note("abcdef ghijklm nopq")]),
    ),
  },
  "valid YAML": described([
    ...['"a: b"', "'it''s'", '"a \\"b\\" \\\\ c"', '"a\\nb"', '"a \\x2d\\x2d\\x2d b"', "Fix for PR #77", "😀 a"],
    ...['"\\U0001F600"', ">\n  a\n  b", "|\n  a\n  b", "a\n  b", "\n  a", '"  a \\t b "', "!x y", "&x y", "-a"],
    ...["2026-01-01", "yes", "1_000", "12:30", "<<", "a\ndescription: b", '"a \\u200b b\\vc"', "a <!-- b --> c"],
  ]),
  "values that are not text": described([
    ...["", "123", "1.50", "0x10", "0o7", "007", "1e3", ".inf", "true", "Null", "~", "[a, b]", "{a: b}", "#a"],
  ]),
  "lenient values": described([
    ...["a: b # c", "`a` b", "*a", "[WIP] a", "@a", "%a", "| a", "> a", 'a "b": c\\d', "{a", "]a", ",a", "[a]: [b]"],
    ...["a #b\nname: c: d", "a #b\nmetadata:\n\ttype: c", '"a\\nb"\nname: c: d', "[a, b]\nname: c: d"],
    ...['"a" b: c', '"a" [b]', "'a' `b`", '"a": "b"', "{a: b}\nname: c: d", "a\nx: [b, c"],
  ]),
  "values that are lost": described([
    ...['"quoted" and more', "'a' and 'b'", '"a', "- a", "? a", "a:", "a: b\n  c", '"a --- b"', "a --- b", "a\nb"],
    ...['"a\\qb"', "a\nk2: b: c", "a\nmetadata:\n  x: b: c", ">\n  a\nname: b: c", 'a\nname: "b" c', '"a\nb"'],
  ]),
  "shapes of frontmatter": notes([
    "# No frontmatter\n",
    "",
    `\n${note("a")}`,
    `\uFEFF${note("a")}`,
    note("a: b").replaceAll("\n", "\r\n"),
    utf16(note("a")),
    "---\nDescription: a\n---\n",
    "---\nmetadata:\n  description: a\n---\n",
    ...[27, 28].map((count) => note(`a${"\n#".repeat(count)}`)),
    ...[65_500, 65_520].map((count) => note(`a\nx: ${"x".repeat(count)}`)),
    note(`a\nx: ${"字".repeat(30_000)}`),
  ]),
};
