import { maskKnown, secretsOf } from "@/lib/audit/secrets/secrets";
import { doubtedIn } from "@/lib/audit/shared/gone";
import { LIMIT_CAUSES } from "@/lib/disk/git/evidence/checkout";
import { evidenceOf } from "@/lib/disk/git/evidence/evidence";
import type { Workspace } from "@/lib/disk/workspace";
import type { Citation } from "@/lib/memory/citations";
import { findFolder, findNote } from "@/lib/memory/lookup";
import { INDEX_NAME } from "@/lib/memory/model";

const QUOTE_REACH = 160;

/** The words on each side of a citation, as far as its line goes. */
function quoteOf(text: string, { start, end }: Citation, mask: (words: string) => string) {
  const lineEnd = text.indexOf("\n", end);
  const before = mask(text.slice(text.lastIndexOf("\n", start) + 1, start)).replace(/^\s*(?:[-*+] )?|\*\*|`/g, "");
  const after = mask(text.slice(end, lineEnd === -1 ? undefined : lineEnd)).replace(/\*\*|`/g, "");
  return {
    before: before.length > QUOTE_REACH ? `…${before.slice(-QUOTE_REACH)}` : before,
    after: after.length > QUOTE_REACH ? `${after.slice(0, QUOTE_REACH)}…` : after,
  };
}

/** What a note or an index cites, as far as git has answered. It never waits. */
export async function evidenceView(workspace: Workspace, folderId: string, path: string) {
  const folder = findFolder(workspace.model, folderId);
  const file = folder && (path === INDEX_NAME ? folder.index : findNote(folder, path));
  const evidence = evidenceOf(workspace);
  const citations = file && evidence.citations(file);
  if (!file || !citations?.length) return { citations: [], limitedBecause: null };
  const doubted = new Set(doubtedIn(file, citations));
  const secrets = await secretsOf(file);
  const mask = (words: string) => maskKnown(words, secrets);
  const [limited] = evidence.limits(file);
  return {
    citations: citations
      .filter(({ text }) => mask(text) === text)
      .map((citation) => ({ ...citation, quote: doubted.has(citation) ? quoteOf(file.text, citation, mask) : null })),
    limitedBecause: limited ? LIMIT_CAUSES[limited.limit] : null,
  };
}

export type CitationView = Awaited<ReturnType<typeof evidenceView>>["citations"][number];
