import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { rewriteValue } from "@/lib/memory/note/frontmatter-edit";
import { isPlainSafe } from "@/lib/memory/note/scalar";
import { replaceSpans } from "@/lib/memory/text/text";

const READ_BY_CLIENT = /^(?:name|description|type)$/i;

/** The text with its name, description and type written so that YAML reads what the author meant. */
export function repairFrontmatter(original: string): string {
  const text = original.replace(/^\s*---(?:ya?ml)?/, "---");
  const frontmatter = readFrontmatter(text);
  if (!frontmatter) return original;
  const edits = frontmatter.fields
    .filter((field) => READ_BY_CLIENT.test(field.key))
    .flatMap((field) => {
      const key = field.key.toLowerCase();
      const keyStart = text.lastIndexOf(field.key, field.start - field.key.length - 1);
      const isTaken = frontmatter.fields.some((other) => other.key === key && other.parent === field.parent);
      const raw = text.slice(field.start, field.end);
      const needsQuotes = raw.includes("---") || (field.style === "plain" && raw !== "" && !isPlainSafe(raw));
      return [
        ...(isTaken ? [] : [{ start: keyStart, end: keyStart + key.length, text: key }]),
        ...(needsQuotes ? [rewriteValue(text, { ...field, style: "double" }, field.value)] : []),
      ];
    });
  return replaceSpans(text, edits);
}
