// Search as the Notes view needs it: every row that matches, and a line to show for those in view.

import { maskKnown, secretsOf } from "@/lib/audit/secrets/secrets";
import { factsOf } from "@/lib/memory/index/facts";
import { findFolder, findNote, instructionFiles } from "@/lib/memory/lookup";
import { INDEX_NAME, type Model, type TextFile } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { bestLine } from "@/lib/memory/search/best-line";
import { scoredMatches } from "@/lib/memory/search/search";
import { Searchable, searchableNote } from "@/lib/memory/search/searchable";
import { compileTerm } from "@/lib/memory/search/term";
import { termsOf } from "@/lib/memory/text/fold";
import { memoize } from "@/lib/memory/util/memoize";
import { type Row, rowKey } from "@/lib/server/browse/views";

/** A match that has no row of its own. An instruction file has no folder, and its `path` is absolute. */
export interface FileRow extends Omit<Row, "kind" | "reach"> {
  kind: "index" | "instructions";
  reach: null;
}

function fileRow({ source, folderId }: Searchable): FileRow {
  const path = folderId ? INDEX_NAME : source.file;
  return {
    key: rowKey(folderId ?? "", path),
    folderId: folderId ?? "",
    kind: folderId ? "index" : "instructions",
    path,
    title: baseName(source.file),
    name: null,
    description: "",
    type: null,
    size: source.size,
    dateMs: source.committedMs ?? source.mtimeMs,
    dateFrom: source.committedMs ? "git" : "mtime",
    reach: null,
  };
}

/** Each fact of an index as a text of its own, by its first line. */
const searchableFacts = memoize(
  (index: TextFile) =>
    new Map(factsOf(index).map(({ line, text }) => [line, new Searchable({ ...index, text }, "index", null)])),
);

/** The keys of all matching rows, best first. An index stands for itself only when none of its facts holds every term. */
export function matchingRows(model: Model, query: string) {
  const terms = termsOf(query);
  const compiled = terms.map(compileTerm);
  const keys: string[] = [];
  const files: FileRow[] = [];
  for (const { item } of scoredMatches(model, terms).sort((a, b) => b.score - a.score)) {
    const { folderId, note, source } = item;
    if (folderId && note) {
      keys.push(rowKey(folderId, note.path));
      continue;
    }
    const before = keys.length;
    for (const [line, fact] of folderId ? searchableFacts(source) : []) {
      if (compiled.every((term) => fact.find(term))) keys.push(rowKey(folderId ?? "", INDEX_NAME, line));
    }
    if (keys.length > before) continue;
    const row = fileRow(item);
    files.push(row);
    keys.push(row.key);
  }
  return { keys, files };
}

type Named = Pick<Row, "key" | "folderId" | "path" | "line">;

function textOf(model: Model, { folderId, path, line }: Named): { file: TextFile; item: Searchable } | null {
  const folder = findFolder(model, folderId);
  const note = folder && findNote(folder, path);
  if (note) return { file: note, item: searchableNote(note, folderId) };
  const file = folderId ? path === INDEX_NAME && folder?.index : instructionFiles(model).get(path);
  if (!file) return null;
  const item = line ? searchableFacts(file).get(line) : new Searchable(file, "index", null);
  return item ? { file, item } : null;
}

/** The best line of each row, by its key. Secrets are masked. */
export async function excerptsOf(model: Model, query: string, rows: Named[]) {
  const terms = termsOf(query).map(compileTerm);
  const excerpts: Record<string, { line: number; text: string }> = {};
  for (const row of rows) {
    const found = textOf(model, row);
    if (!found) continue;
    const { line, excerpt } = bestLine(found.item, terms);
    excerpts[row.key] = { line: line + (row.line ?? 1) - 1, text: maskKnown(excerpt, await secretsOf(found.file)) };
  }
  return excerpts;
}
