// What the lines of an index mean, as told by remark and not by our own parser, and random indexes to ask it about.
import fc from "fast-check";
import { remark } from "remark";
import remarkGfm from "remark-gfm";

const parser = remark().use(remarkGfm);

/** Each piece of text with the headings, items and table header that it stands under. Comments are left out. */
function contextsIn(text) {
  const body = text.replace(/^---\n[\s\S]*?\n---\n/, "");
  const source = ({ position }) => body.slice(position.start.offset, position.end.offset);
  const found = [];
  const visit = (node, over) => {
    if (node.type === "list") for (const item of node.children) visit(item, over);
    else if (node.type === "listItem" || node.type === "table") {
      const [first, ...rest] = node.children;
      if (first) visit(first, over);
      for (const child of rest) visit(child, [...over, source(first)]);
    } else if (!source(node).startsWith("<!--")) found.push({ text: source(node), over });
  };
  const headings = [];
  for (const node of parser.parse(body).children) {
    while (node.depth && headings.at(-1)?.depth >= node.depth) headings.pop();
    visit(node, headings.map(source));
    if (node.depth) headings.push(node);
  }
  return found;
}

const MARK = /w\d+x/g;

/** In a random index each line has a mark of its own. For each mark: every chain of marks that it stands under. */
export function meaningsIn(...texts) {
  const meanings = new Map();
  for (const { text, over } of texts.flatMap(contextsIn)) {
    const chain = over.flatMap((line) => line.match(MARK)?.[0] ?? []).join(" > ");
    for (const mark of text.replace(/<!--.*?-->/gs, "").match(MARK) ?? []) {
      meanings.set(mark, [...new Set([...(meanings.get(mark) ?? []), chain])]);
    }
  }
  return meanings;
}

export const commentsIn = (...texts) => texts.flatMap((text) => text.match(/<!--.*?-->/gs) ?? []).sort();

const indented = (text, by) => text.replace(/^(?=.)/gm, " ".repeat(by));
const leaf = fc.constantFrom(
  "[@](%.md) — hook",
  "[@](%.md) — hook",
  "fact @",
  "fact @",
  "fact @ with [a link](%.md)",
  "[@](%.md), [second](%.md)",
  "fact @\nwrapped @",
  "[@](%.md) — hook <!-- c@ -->",
  "code @\n```\nrun @\n\n- not an item\n```",
);
const { list } = fc.letrec((tie) => ({
  list: fc
    .tuple(fc.constantFrom("- ", "- ", "* ", "1. "), fc.array(tie("item"), { minLength: 1, maxLength: 4 }))
    .map(([bullet, items]) => items.map((item) => bullet + indented(item, bullet.length).trimStart()).join("\n")),
  item: fc.oneof(
    { maxDepth: 2, depthIdentifier: "items" },
    { weight: 3, arbitrary: leaf },
    fc.tuple(fc.constantFrom("On @:", "[@](%.md) — parent"), tie("list")).map((parts) => parts.join("\n")),
  ),
}));
const block = fc.oneof(
  { weight: 6, arbitrary: list },
  { weight: 3, arbitrary: fc.constantFrom("## @", "## @", "### @", "#### @") },
  fc.constantFrom(
    "A paragraph @.",
    "Two lines @\nof prose @.",
    "| File @ | What |\n|---|---|\n| [@](%.md) | hook |\n| plain @ | row |",
    "```sh\n# @\n\n- [code](code.md)\n```",
    "<!--\n- [c@](%.md) — commented out\n\n## c@\n-->",
    "<!-- c@ -->",
    "---",
  ),
);

/** A well-formed index. Its marks are `wNx` from `first` on, and its links lead to `nN.md`. */
export const randomIndex = ({ first = 0, least = 1, most = 10 } = {}) =>
  fc
    .tuple(
      fc.constantFrom("", "# Memory\n\n", "---\nowner: team\n---\n# Memory\n\n"),
      fc.array(block, { minLength: least, maxLength: most, size: "max" }),
    )
    .map(([top, blocks]) => {
      let count = first;
      const text = `${top || (blocks[0] === "---" ? "Intro.\n\n" : "")}${blocks.join("\n\n")}\n`;
      return text.replace(/[@%]/g, (sign) => (sign === "@" ? `w${count++}x` : `n${count++}`));
    });

/** The notes that an index links to, also in comments. */
export const linkedNotes = (index) => [...new Set(index.match(/n\d+\.md/g))];
