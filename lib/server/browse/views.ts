// What every page knows: small, flat copies of the model with no file text in them.

import { withoutLikelySecrets } from "@/lib/audit/secrets/secrets";
import { isArchived, isLedger } from "@/lib/memory/archive";
import { budgetOf, entriesPastCut } from "@/lib/memory/index/budget";
import { entriesOf } from "@/lib/memory/index/entries";
import { factsOf } from "@/lib/memory/index/facts";
import { factLabel, noteLabel, type ReachLabel } from "@/lib/memory/index/reach";
import { type Folder, INDEX_NAME, type Project } from "@/lib/memory/model";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { stemOf } from "@/lib/memory/paths";
import { plainText, shorten } from "@/lib/memory/text/words";

export function projectView(project: Project) {
  const { id, name, path, displayPath, status, evidence, configDir, leftover, loadsFolderId, settings } = project;
  return {
    id,
    name,
    path,
    displayPath,
    status,
    evidence,
    configDir,
    leftover,
    loadsFolderId,
    disabledBy: settings.disabledBy,
    silencedBy: settings.silencedBy,
  };
}
export type ProjectView = ReturnType<typeof projectView>;

export function folderView(folder: Folder) {
  const { id, path, aliases, kind, name, projectId, alsoUsedBy, agent, exists, trusted, problems, index, notes } =
    folder;
  const lost = index?.load.cutAt ? entriesPastCut(entriesOf(index), index.load) : [];
  const archived = notes.filter((note) => isArchived(folder, note));
  return {
    id,
    path,
    aliases,
    ignoresCase: folder.ignoresCase,
    kind,
    name,
    projectId,
    alsoUsedBy,
    agent,
    exists,
    trusted,
    problems,
    use: folder.use,
    noteCount: notes.length - archived.length,
    archivedCount: archived.filter((note) => !isLedger(note)).length,
    budget: index && budgetOf(index.load),
    /** Entries that do not load whole. */
    lostEntries: lost.length,
    /** How much of the line at the cut still loads. */
    cutColumn: index?.load.cutColumn ?? 0,
    lastChangeMs:
      notes.reduce(
        (latest, note) => Math.max(latest, note.committedMs ?? note.mtimeMs),
        index?.committedMs ?? index?.mtimeMs ?? 0,
      ) || null,
  };
}
export type FolderView = ReturnType<typeof folderView>;

/** One line of a list: a note, or a fact or section written straight in an index. */
export interface Row {
  key: string;
  folderId: string;
  kind: "note" | "section" | "fact";
  path: string;
  /** Where in the index, for a fact or section. */
  line?: number;
  endLine?: number;
  title: string;
  /** The `name` field, which `[[links]]` refer to. */
  name: string | null;
  description: string;
  type: string | null;
  /** In bytes. */
  size: number;
  dateMs: number;
  dateFrom: "frontmatter" | "text" | "git" | "mtime";
  reach: ReachLabel;
  problem?: string;
}

export const rowKey = (folderId: string, path: string, line?: number) =>
  line ? `${folderId}/${path}:${line}` : `${folderId}/${path}`;

export function* rowsOf(folder: Folder): Generator<Row> {
  const { id: folderId, index } = folder;
  for (const { path, name, description, type, text, size, writtenMs, writtenFrom, problem } of folder.notes) {
    yield {
      key: rowKey(folderId, path),
      folderId,
      kind: "note",
      path,
      type,
      name: name && shorten(name, 200),
      title: shorten(withoutLikelySecrets(name ?? stemOf(path)), 200),
      description: shorten(withoutLikelySecrets(description ?? plainText(bodyOf(text).slice(0, 400))), 200),
      size,
      dateMs: writtenMs,
      dateFrom: writtenFrom,
      reach: noteLabel(folder, path),
      problem: problem ?? undefined,
    };
  }
  for (const { kind, title, summary, text, line, endLine, dateMs, dateFrom } of index ? factsOf(index) : []) {
    yield {
      key: rowKey(folderId, INDEX_NAME, line),
      folderId,
      kind,
      path: INDEX_NAME,
      line,
      endLine,
      title: withoutLikelySecrets(title),
      name: null,
      description: withoutLikelySecrets(summary),
      type: null,
      size: Buffer.byteLength(text),
      dateMs,
      dateFrom,
      reach: factLabel(folder, { line, endLine }),
    };
  }
}
