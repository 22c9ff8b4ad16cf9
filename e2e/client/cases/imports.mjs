import { filesNamed, repository, times } from "./parts.mjs";

const letters = filesNamed(...[..."abcdefghijklmn"].map((letter) => `${letter}.md`));
const importing = (text, ...others) => ({ files: { ...letters, ...filesNamed(...others), "CLAUDE.md": text } });
const importingAll = (names) => importing(names.map((name) => `@${name}`).join(" "), ...names);
const chain = Object.fromEntries(times(6, (n) => [`${n + 1}.md`, `@${n + 2}.md`]));
const extensions = `md MD txt text json yaml yml toml xml csv html css js ts tsx mjs py rb go rs java c h sh env ini sql
  rst lock log mdx mdc markdown jsonc tf svg pdf png`.split(/\s+/);

export const importCases = {
  "depth first, each once": { files: { ...letters, "CLAUDE.md": "@a.md @b.md @c.md", "a.md": "@c.md @CLAUDE.md" } },
  "four levels deep": { files: { ...chain, "CLAUDE.md": "@1.md" } },
  "a file reached at the depth limit first": { files: { ...chain, "CLAUDE.md": "@1.md @4.md @5.md" } },
  "in Markdown": importing(
    "# @a.md\n\n- @b.md\n\n> @c.md\n\n**@d.md** [@e.md](x) `x`@f.md\n\n| @g.md |\n|-|\n| @h.md |",
  ),
  "in code, comments and HTML": importing(
    "---\na: @a.md\n---\n`x @b.md`\n\n```\n@c.md\n```\n\n    @d.md\n\n<!-- @e.md --> @f.md\n\nx <!-- @g.md -->\n\n<div>\n@h.md\n</div>",
  ),
  "in a code span or comment of a list item": importing("- `x @a.md y`\n- x <!-- @b.md -->\n- `@c.md`"),
  "in the usual lists and sentences": importing(
    "See @a.md for more (and @b.md).\n\n1. Git: @c.md\n   - nested @d.md\n\n   ```\n   @e.md\n   ```\n\n_@f.md_ *see @g.md*<br>@h.md\n\n[x]: @i.md",
  ),
  "in CRLF": importing("@a.md\r\n\r\n```\r\n@b.md\r\n```\r\n@c.md\r\n"),
  punctuation: importing(`@a.md, @b.md). (@c.md) x@d.md "@e.md" @f.md#top @g.md' \\@h.md ~~@i.md~~ @j.md?! @k.md]`),
  "shapes of path": importing(
    "@./a.md @a\\ b.md @é.md @./è.md @_a.md @.hidden @LICENSE @docs @missing.md",
    ...["a b.md", "é.md", "è.md", "_a.md", ".hidden", "LICENSE", "docs/a.md"],
  ),
  "kinds of file": importingAll(extensions.map((extension, n) => `file${n}.${extension}`)),
  "an absolute path": {
    setup: (world) => world.write({ "CLAUDE.md": `@${world.path("a.md")}` }),
    files: letters,
  },
  "outside the project": {
    files: {
      ...filesNamed("../a.md", "~/b.md", "~/c.md"),
      "CLAUDE.md": "@../a.md @~/b.md",
      "CLAUDE.local.md": "@~/c.md",
    },
  },
  "outside the project, from the user's files": {
    files: {
      ...filesNamed("~/a.md", "~/b.md"),
      "~/.claude/CLAUDE.md": "@~/a.md",
      "~/.claude/rules/a.md": "@../../b.md",
    },
  },
  "outside the project, of a file that loads anyway": {
    files: { "../CLAUDE.md": "@CLAUDE.local.md", "../CLAUDE.local.md": "Text." },
  },
  "above the working directory": { setup: repository, cwd: "src", ...importing("@a.md @src/b.md", "src/b.md") },
  "through links": { ...importing("@in.md @out.md @a.md", "../a.md"), links: { "in.md": "a.md", "out.md": "../a.md" } },
  "from a linked file": {
    files: { ...filesNamed("a.md", "docs/a.md"), "docs/guide.md": "@a.md" },
    links: { "CLAUDE.md": "docs/guide.md" },
  },
  "from a rule with paths": {
    files: {
      ...letters,
      ".claude/rules/a.md": "---\npaths: src\n---\n@../../a.md @../../b.md",
      "b.md": "---\npaths: src\n---\nText.",
    },
  },
  "of the index itself": {
    setup: (world) => world.write({ "~/.claude/CLAUDE.md": `@${world.path("memory:MEMORY.md")}` }),
    files: { "memory:MEMORY.md": "- Loads whole, as an instruction file" },
  },
};
