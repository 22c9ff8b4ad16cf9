// Takes one change out of a file that has been edited since.
import type { FileContent, Write } from "@/lib/changes/plan";
import { UserError } from "@/lib/memory/errors";
import { mergeEdits } from "@/lib/memory/index/three-way";
import { mergedText, mergeLines, overlapsOf } from "@/lib/memory/note/three-way";
import { isMarkdownPath } from "@/lib/memory/paths";
import { restoreLineEndings } from "@/lib/memory/text/line-endings";
import { decode, encode, toLf } from "@/lib/memory/text/text";
import { plainText, shorten, withoutKeys } from "@/lib/memory/text/words";

export const overlapIn = (file: string, cause: string) =>
  new UserError("conflict", `This cannot be undone, because ${file} ${cause}. Nothing was changed.`);

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function mergeTexts(file: string, after: string, before: string, now: string): ReturnType<typeof mergeEdits> {
  if (isMarkdownPath(file)) return mergeEdits(after, before, now);
  const merge = mergeLines(after, now, before);
  const text = mergedText(merge);
  return overlapsOf(merge).length || (isJson(now) && !isJson(text)) ? { overlap: "" } : { text };
}

/** The file as it is now, less what turned `before` into `after`. It keeps the date of the later edit. */
export function mergeBack(file: string, before: Uint8Array, after: Uint8Array, now: FileContent): Write {
  const [old, left, current] = [before, after, now.bytes].map(decode);
  if (!old || !left || !current?.lossless)
    throw overlapIn(file, "has changed since, and is not text that can be merged");
  const merged = mergeTexts(file, toLf(left.text), toLf(old.text), toLf(current.text));
  if ("overlap" in merged) {
    const words = shorten(withoutKeys(plainText(merged.overlap)), 60);
    throw overlapIn(file, `has changed since, ${words ? `at or under “${words}”` : "in the same place"}`);
  }
  // The change may itself have been one of encoding.
  const format = old.lossless && left.encoding === current.encoding && left.bom === current.bom ? old : current;
  return { bytes: encode(restoreLineEndings(current.text, merged.text), format), mtimeMs: now.mtimeMs, mode: now.mode };
}
