import type { Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { visit } from "unist-util-visit";
import type { Cited } from "@/lib/memory/citations";
import { escapeRegExp } from "@/lib/memory/text/words";

/** Words to mark wherever a text cites them. */
export interface Mark extends Pick<Cited, "kind" | "text"> {
  /** Goes in `data-cited`. */
  state: string;
  title: string;
  className: string;
}

const EDGES = {
  path: (text: string) => String.raw`(?<![\w./@-])${text}(?![\w/-]|\.\w)`,
  name: (text: string) => String.raw`(?<![\w/-])${text}(?![\w/-])`,
  script: (text: string) => String.raw`(?<=(?:run|run-script|pnpm|yarn) )${text}(?![\w:-])`,
};

function patternFor(marks: Mark[]): RegExp {
  const longestFirst = marks.toSorted((a, b) => b.text.length - a.text.length);
  return new RegExp(
    `(${longestFirst.map(({ kind, text }) => EDGES[kind](escapeRegExp(text))).join("|") || "(?!)"})`,
    "g",
  );
}

/** A remark plugin. A name is marked only in a code span, as only there is it taken for a citation. */
export function markCitations({ marks }: { marks: Mark[] }) {
  const byText = new Map(marks.map((mark) => [mark.text, mark]));
  const propertiesOf = (text: string) => {
    const mark = byText.get(text);
    return { "data-cited": mark?.state, title: mark?.title, className: mark?.className.split(" ") };
  };
  const partsOf = (code: string, pattern: RegExp) =>
    code.split(pattern).map((value, at) => {
      const text = { type: "text" as const, value };
      // Splitting on a group puts the matches at the odd places.
      return at % 2
        ? { type: "element" as const, tagName: "span", properties: propertiesOf(value), children: [text] }
        : text;
    });

  return (tree: Root) => {
    if (!marks.length) return;
    const inSpans = patternFor(marks);
    const inBlocks = patternFor(marks.filter(({ kind }) => kind === "script"));
    const inProse = patternFor(marks.filter(({ kind, text }) => kind === "script" || text.includes("/")));
    visit(tree, (node) => {
      if (node.type !== "inlineCode" && node.type !== "code") return;
      node.data = { ...node.data, hChildren: partsOf(node.value, node.type === "code" ? inBlocks : inSpans) };
    });
    findAndReplace(tree, [
      inProse,
      (value: string) => ({
        type: "emphasis",
        children: [{ type: "text", value }],
        data: { hName: "span", hProperties: propertiesOf(value) },
      }),
    ]);
  };
}
