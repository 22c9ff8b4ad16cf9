// Which of the headings and items over a node give it its meaning.
import { ancestorsOf, type IndexNode, type IndexTree, textOf } from "./tree";

/** A heading such as "Never do these" or "Production" changes what the lines under it say. */
const CONDITION =
  /\b(?:never|don['’]t|do not|avoid|only|forbidden|deprecated|obsolete|done|nunca|não|prod|production|staging|sandbox|local)(?![\p{L}-])/iu;
/** A title such as "Project memory" says nothing of its lines, where "Billing service" does. */
const PLAIN_TITLE = /m[eé]m[oó](?:r|ir)|index|índice|notes|notas|project|claude|instructions|メモ|메모리|记忆|記憶/i;

/** Where the entries begin: under the title, which is a sole top heading with nothing above it, or else at the root. */
export function topOf({ root }: IndexTree): IndexNode {
  const visible = root.children.filter(({ kind }) => kind !== "frontmatter" && kind !== "comment");
  const [first] = visible;
  const isTitle = visible.length === 1 && first?.depth === 1;
  return isTitle && (PLAIN_TITLE.test(textOf(first)) || !CONDITION.test(textOf(first))) ? first : root;
}

/** As `topOf`, for lines that leave their file: a title that says something goes with them. */
export function plainTopOf(tree: IndexTree): IndexNode {
  const top = topOf(tree);
  return PLAIN_TITLE.test(textOf(top)) && !CONDITION.test(textOf(top)) ? top : tree.root;
}

/** The ancestors that give a node its meaning: all but the title. */
export function contextOf(node: IndexNode, top: IndexNode): IndexNode[] {
  return ancestorsOf(node).filter((ancestor) => ancestor !== top);
}

/** Whether a node stands under nothing but headings that sort it, so that it would say the same under others. */
export const isUnconditional = (node: IndexNode) =>
  ancestorsOf(node).every((over) => over.depth > 0 && !CONDITION.test(textOf(over)));
