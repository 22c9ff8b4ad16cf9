import { isAbsolute, resolve } from "node:path";
import { findSecrets, maskKnown } from "@/lib/audit/secrets/secrets";
import type { Answer } from "@/lib/audit/verify/prompt";
import type { Quote } from "@/lib/audit/verify/verdict";
import { realPath } from "@/lib/disk/files/look";
import { readTextFile } from "@/lib/disk/files/read-file";
import type { TextFile } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { oneLine, shorten } from "@/lib/memory/text/words";

/** A shorter part of a line would be found almost anywhere. */
const LEAST_CHARS = 4;
const MOST_CHARS = 400;
const LEAD_IN_CHARS = 80;

/** Where a quote may come from, all as real paths. */
export interface QuoteSources {
  /** A relative path is tried in each, in this order. */
  bases: string[];
  /** The repository and the memory folder. */
  within: string[];
  /** The folder's notes, which may be links to elsewhere. */
  notes: TextFile[];
  /** We show the whole of a quoted line, so a guess at a part of one must not open a file that Claude may not read. */
  isDenied(file: string): boolean;
}

function sourceOf(path: string, { bases, within, notes, isDenied }: QuoteSources): TextFile[] {
  const isWithin = (file: string) => within.some((dir) => isInside(dir, file));
  const files = isAbsolute(path) ? [resolve(path)] : bases.map((base) => resolve(base, path));
  return files.flatMap((file) => {
    // On Windows, even to look at a path on another machine would send it the user's name.
    if (path.includes("\0") || (/^[\\/]{2}/.test(file) && !isWithin(file))) return [];
    const real = realPath(file);
    if (isDenied(file) || isDenied(real)) return [];
    if (!isWithin(real)) return notes.find(({ realFile }) => realFile === real) ?? [];
    return readTextFile<TextFile>(real, real, null, (source) => source) ?? [];
  });
}

/** A note's line may be a whole paragraph, with the quote at its end. */
function around(quote: string, text: string): string {
  if (text.length <= MOST_CHARS) return text;
  const whole = oneLine(text);
  const from = whole.indexOf(quote) - LEAD_IN_CHARS;
  return shorten(from > 0 ? `…${whole.slice(from)}` : whole, MOST_CHARS);
}

/** The whole line or lines that hold the quote, with secrets masked. Null unless it stands where the answer says. */
export async function findQuote(claimed: Answer["evidence"][number], sources: QuoteSources): Promise<Quote | null> {
  const { line } = claimed;
  const quote = oneLine(claimed.quote);
  if (!quote || !Number.isInteger(line) || line < 1) return null;
  const count = claimed.quote.trim().split("\n").length;
  for (const source of sourceOf(claimed.file, sources)) {
    const lines = source.text.split("\n").slice(line - 1, line - 1 + count);
    const found = oneLine(lines.join(" "));
    if (quote.length < LEAST_CHARS ? found !== quote : !found.includes(quote)) continue;
    const text = maskKnown(lines.join("\n").trim(), await findSecrets(source.text));
    return { file: source.file, line, text: around(quote, text) };
  }
  return null;
}
