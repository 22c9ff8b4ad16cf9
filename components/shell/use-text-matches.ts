import { instructionHref, noteHref } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { folderLabel } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { withTilde } from "@/lib/memory/paths";
import { matchSpans, termsOf } from "@/lib/memory/text/fold";
import type { Choice } from "./choices";

const MOST_SHOWN = 8;

/** The best hits of a full search that are not `listed` already. */
export function useTextMatches(query: string, listed: Choice[]): Choice[] {
  const memory = useMemory();
  const terms = termsOf(query);
  const { data, isPlaceholderData } = useCall("search", terms.length ? { query } : null, { keep: true });
  const addresses = new Set(listed.map(({ to }) => to));
  const choices: Choice[] = [];
  for (const { title, excerpt, file, folderId, path, line } of (terms.length && data?.hits) || []) {
    const at = (params = {}) => (folderId && path ? noteHref(folderId, path, params) : instructionHref(file, params));
    // While the answer is on its way, the last one's hits stay only if they still fit.
    const isOutdated = isPlaceholderData && !terms.every((term) => matchSpans(excerpt, [term]).length);
    if (isOutdated || addresses.has(at()) || addresses.has(at({ line }))) continue;
    const folder = memory.folders.get(folderId ?? "");
    const detail = folder ? folderLabel(memory, folder) : withTilde(file, memory.about.home);
    if (choices.push({ label: title, detail, excerpt, to: at({ line }) }) === MOST_SHOWN) break;
  }
  return choices;
}
