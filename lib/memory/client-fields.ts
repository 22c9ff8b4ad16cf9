import { type Field, readFrontmatter } from "./frontmatter";
import { isPlainSafe } from "./scalar";
import { parseYaml } from "./yaml";

export interface ClientFields {
  name: string | null;
  description: string | null;
  type: string | null;
}

const NOTHING: ClientFields = { name: null, description: null, type: null };

/** The fields as the Claude Code client reads them, which is not always what the author meant. */
export function clientFields(text: string): ClientFields {
  const frontmatter = text.startsWith("---") ? readFrontmatter(text) : null;
  if (!frontmatter) return NOTHING;
  const { fields, block } = frontmatter;
  const isSimple = (field: Field) =>
    field.style !== "plain" || isPlainSafe(field.value) || /^\d[\w:.+-]*\w$/.test(field.value);
  const data = fields.every(isSimple) ? null : parseYaml(text.slice(block.start, block.end));

  const read = (key: string, parent: Field["parent"]) => {
    if (data) {
      const value = ((parent ? data[parent] : data) as Record<string, unknown> | null | undefined)?.[key];
      return ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() || null : null;
    }
    const field = fields.find((candidate) => candidate.key === key && candidate.parent === parent);
    if (field?.style === "plain" && /^["']/.test(field.value)) return null;
    return field?.value || null;
  };
  return {
    name: read("name", null),
    description: read("description", null),
    type: read("type", "metadata") ?? read("type", null),
  };
}
