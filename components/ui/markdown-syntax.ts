import type { Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { visit } from "unist-util-visit";

/** Links that the note writes in other ways than `[a](b)` become links with this attribute. */
const linkOfKind = (kind: string, target: string) => ({ hProperties: { "data-kind": kind, "data-target": target } });

/** A remark plugin for how notes are written: `[[links]]`, file names in code, and line breaks that mean one. */
export function noteSyntax({ firstLine }: { firstLine: number }) {
  return (tree: Root) => {
    visit(tree, (node, position, parent) => {
      if (node.position && ["heading", "paragraph", "listItem", "tableRow", "code"].includes(node.type)) {
        const depth = node.type === "heading" ? node.depth : undefined;
        const hProperties = { "data-line": node.position.start.line + firstLine - 1, "data-depth": depth };
        // The page has its own headings, and a note's must not outrank them.
        node.data = { hName: depth ? "h3" : undefined, hProperties };
      }
      if (position === undefined || !parent) return;
      if (node.type === "html" && ["root", "listItem", "blockquote"].includes(parent.type)) {
        parent.children[position] = {
          type: "paragraph",
          position: node.position,
          children: [{ type: "text", value: node.value }],
        };
      } else if (node.type === "inlineCode" && parent.type !== "link" && /^\S+\.md$/i.test(node.value)) {
        parent.children[position] = {
          type: "link",
          url: "",
          data: linkOfKind("mention", node.value),
          children: [node],
        };
      }
    });
    findAndReplace(
      tree,
      [
        [
          /\[\[([^[\]|\n]{1,200})(?:\|([^[\]\n]{1,200}))?\]\]/g,
          (_: string, target: string, label?: string) => ({
            type: "link",
            url: "",
            data: linkOfKind("wiki", target),
            children: [{ type: "text", value: label ?? target }],
          }),
        ],
        [/\n/g, () => ({ type: "break" })],
      ],
      { ignore: ["link", "linkReference"] },
    );
  };
}
