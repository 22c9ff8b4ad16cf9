import { bodyOf } from "@/lib/memory/note/frontmatter";
import { toLf } from "@/lib/memory/text/text";
import { applyEdit, replacementsOf } from "./apply-edit";
import { asObject, asText, type Json } from "./message";

/** What a successful Write or Edit did to a file. Undefined: the transcript does not say. */
export interface Outcome {
  /** Null when the file did not exist. Always with LF endings, whatever the file had. */
  before: string | null | undefined;
  after: string | undefined;
  /** An edit keeps the file's CRLF endings, and the transcript shows it with LF all the same. */
  isEdit: boolean;
  /** Text that the file held afterwards, by which to know that version when `after` is missing. */
  fragment: string;
}

const FRAGMENT_LENGTH = 2000;

/** Stamping rewrites the frontmatter, so only what follows it is sure to be in the file. */
const fragmentOf = (text: string) => toLf(bodyOf(text)).trim().slice(0, FRAGMENT_LENGTH);

/** `details` is the line's `toolUseResult`, which a sub-agent's transcript lacks; `said` is what the model was told. */
export function outcomeOfWrite(input: Json, details: Json, said: string, known: string | undefined): Outcome {
  const sent = asText(input.content);
  const isNeverStamped = sent !== undefined && !/^\s*---/.test(sent);
  const isNew = details.type === "create" || said.startsWith("File created");
  return {
    before: isNew ? null : (asText(details.originalFile) ?? (details.staleRecovered ? undefined : known)),
    after: asText(details.content) ?? (isNeverStamped ? sent : undefined),
    isEdit: false,
    fragment: fragmentOf(sent ?? ""),
  };
}

/** A long file's original is left out. `known`, the text as this transcript last showed it, stands in unless stale. */
export function outcomeOfEdit(input: Json, details: Json, known: string | undefined): Outcome {
  const stated = asText(details.originalFile) ?? asText(details.originalFileContents);
  const original = stated ?? (details.staleRecovered ? undefined : known);
  const after = original === undefined ? null : applyEdit(original, details.structuredPatch, input);
  const replacements = replacementsOf(input);
  const isNew = original === "" && replacements[0]?.from === "";
  return {
    before: isNew ? null : after === null ? stated : original,
    after: after ?? undefined,
    isEdit: true,
    fragment: fragmentOf(replacements.at(-1)?.to ?? ""),
  };
}

/** The file's text, when a Read took in all of it. */
export function wholeTextRead(details: Json): string | undefined {
  const { content, startLine, numLines, totalLines } = asObject(details.file);
  return startLine === 1 && numLines === totalLines ? asText(content) : undefined;
}
