import type { NoteFields } from "@/lib/memory/model";
import { NOT_TEXT_IN_YAML } from "./scalar";

// Nearly every note starts exactly as Claude writes it, and then one pattern reads it several times faster than the
// line reader or the client's rules would. A property test holds all three to the same answer.

const UNPRINTABLE = "\\0-\\x1f\\x7f-\\x9f\\u2028\\u2029\\ud800-\\udfff\\ufeff-\\uffff";
const TEXT = `(?:"(?=\\S)([^"\\\\${UNPRINTABLE}]{1,999})(?<=\\S)"|([A-Za-z][^#:${UNPRINTABLE}]{0,999})(?<=\\S))`;
const USUAL = new RegExp(
  `^---\\nname: ${TEXT}\\ndescription: ${TEXT}\\n(?:metadata: ?\\n(?:  node_type: memory\\n)?(  ))?` +
    "type: (user|feedback|project|reference)\\n(?:\\5originSessionId: [\\da-f-]{36}\\n)?" +
    "(?:\\5modified: (\\d{4}-\\d\\d-\\d\\dT[\\d:.]{8,12}Z)\\n)?(?=---\\n)",
);

export interface WrittenFields extends Pick<NoteFields, "name" | "description" | "type" | "shape"> {
  modified: string | null;
}

/** Null for any other frontmatter. */
export function readUsualFrontmatter(text: string): WrittenFields | null {
  const match = USUAL.exec(text);
  if (!match || match[0].includes("---", 3)) return null;
  const name = match[1] ?? match[2] ?? "";
  const description = match[3] ?? match[4] ?? "";
  if (NOT_TEXT_IN_YAML.test(name) || NOT_TEXT_IN_YAML.test(description)) return null;
  return { name, description, type: match[6] ?? null, modified: match[7] ?? null, shape: match[5] ? "nested" : "flat" };
}
