import { copyOf } from "./edit";
import { indentTo, printIndex } from "./print";
import { ancestorsOf, type IndexNode, newNode } from "./tree";

/**
 * Some nodes as a text of their own, each under the headings and items that it has below `top`.
 * A node's children come along only if they are named too.
 */
export function textWithContext(nodes: IndexNode[], top: IndexNode): string {
  const wanted = new Set(nodes.flatMap((node) => [...ancestorsOf(node), node]));
  const copyWanted = (node: IndexNode, parent: IndexNode): IndexNode[] =>
    node.children
      .filter((child) => wanted.has(child))
      .map((child) => {
        const copy = { ...copyOf(child, []), parent };
        copy.children = copyWanted(child, copy);
        return copy;
      });
  const root = newNode("root", []);
  root.children = copyWanted(top, root);
  if (top.kind === "item") for (const child of root.children) indentTo(child, 0);
  return printAlone(root);
}

/** A node that has no place, and all that is under it, with no line break at the end. */
export function textOfTree(node: IndexNode): string {
  const root = newNode("root", []);
  root.children = [Object.assign(node, { parent: root })];
  indentTo(node, 0);
  return printAlone(root).trimEnd();
}

function printAlone(root: IndexNode): string {
  const [first] = root.children;
  if (first) first.lead = [];
  return printIndex({ root, tail: [], endsInBreak: true });
}
