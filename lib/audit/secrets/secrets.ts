import type { TextFile } from "@/lib/memory/model";
import { maskerOf } from "@/lib/memory/text/mask";
import type { Span } from "@/lib/memory/text/text";
import { withoutKeys } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

export interface Secret extends Span {
  /** "GitHub token", "password in a URL". */
  kind: string;
  value: string;
  /** What to search other texts for: the value, or if that could be an ordinary word, the value in its URL. */
  trace: string;
}

/** Every secret that the scanners know holds one of these, so most texts never load them. */
const HINT = new RegExp(
  [
    /sk-(?:ant-|proj-|svcacct-|admin-|[A-Za-z\d]{20})|A[KS]IA[A-Z\d]{16}|AIza|PRIVATE KEY|xox[a-z]-|xapp-|hooks\.slack|\.eyJ|(?:assword|ASSWORD)=/,
    /_(?:authToken|live_|pat_|api_\w{32})|glpat-|SG\.\w|hv[sbr]\.|dapi[\dA-Fa-f]{32}|(?:ccess|CCESS)[ _-]?(?:[Kk]ey|KEY)/,
    /(?:gh[pousr]|npm|gsk|hf|ntn|shp\w\w|glc|glsa|ops|vc[piark]|figd)_[\w+/-]{20}|:\/\/[^\s:/@]{0,100}:[^\s/]{1,200}@/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** Outside a URL, no secret is shorter, counting the name that a password is assigned to. */
const SHORTEST = 19;

/** Strides through the text for a long run with no space in it, and tries the hints only there. */
export function mayHoldSecret(text: string): boolean {
  if (text.includes("://") || text.includes("PRIVATE KEY")) return HINT.test(text);
  for (let end = SHORTEST - 1; end < text.length; ) {
    let space = end;
    while (space > end - SHORTEST && text.charCodeAt(space) > 32) space--;
    if (space === end - SHORTEST) {
      for (space = end; text.charCodeAt(space) > 32; ) space++;
      // The name that gives an AWS key away stands before it.
      if (HINT.test(text.slice(Math.max(0, end - 3 * SHORTEST), space))) return true;
    }
    end = space + SHORTEST;
  }
  return false;
}

/** For the rows of a list, which cannot wait for the scanners. It may hide more than they would. */
export const withoutLikelySecrets = (text: string) => (mayHoldSecret(text) ? withoutKeys(text) : text);

/** The keys, tokens and passwords in a text, in order. Placeholders are left out. */
export const findSecrets = async (text: string): Promise<Secret[]> =>
  mayHoldSecret(text) ? (await import("./scanners")).scanForSecrets(text) : [];

export const secretsOf = memoize((file: TextFile) => findSecrets(file.text));

/** Hides these secrets, and pieces of them: an excerpt may begin or end in the middle of one. */
export const maskKnown = (text: string, secrets: Pick<Secret, "value">[]) => maskerFor(secrets)(text);

/** As `maskKnown`, for many texts. */
export const maskerFor = (secrets: Pick<Secret, "value">[]) => maskerOf(valuesOf(secrets));

/** What a page needs to hide these secrets until they are revealed. */
export const valuesOf = (secrets: Pick<Secret, "value">[]) => [...new Set(secrets.map(({ value }) => value))];

/** The text with its secrets hidden. For an excerpt, give the whole text that it came from as `source`. */
export const maskSecrets = async (text: string, source = text) => maskKnown(text, await findSecrets(source));
