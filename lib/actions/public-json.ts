// The JSON that scripts rely on, from commands and routes alike. Fields may be added, never changed.

import { type Finding, fixableAmong } from "@/lib/audit/finding";
import { isArchived, isLedger } from "@/lib/memory/archive";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, Model, Note } from "@/lib/memory/model";
import { search } from "@/lib/memory/search/search";

interface MoreFields {
  ofFolder(folder: Folder): object;
  ofNote(note: Note): object;
}

export function foldersJson(model: Model, more?: MoreFields) {
  const folders = model.folders
    .filter((folder) => folder.exists)
    .map((folder) => {
      const { id, path, kind, name, agent, projectId, alsoUsedBy, index, notes, problems } = folder;
      const project = findProject(model, projectId);
      return {
        id,
        path,
        kind,
        name,
        agent: agent && { name: agent.name, scope: agent.scope },
        project: project ? { path: project.path, status: project.status } : null,
        alsoUsedBy: alsoUsedBy.flatMap((other) => findProject(model, other)?.path ?? []),
        index: { exists: index !== null, lines: index?.load.lines ?? 0, loadedLines: index?.load.loadedLines ?? 0 },
        notes: notes
          .filter((note) => !isLedger(note))
          .map((note) => ({
            path: note.path,
            name: note.name,
            description: note.description,
            type: note.type,
            modified: new Date(note.modifiedMs).toISOString(),
            modifiedFrom: note.modifiedFrom,
            written: new Date(note.writtenMs).toISOString(),
            writtenFrom: note.writtenFrom,
            archived: isArchived(folder, note),
            problem: note.problem ?? (note.warnings.join(" ") || undefined),
            ...more?.ofNote(note),
          })),
        ...more?.ofFolder(folder),
        problems: index?.problem ? [...problems, `${index.file}: ${index.problem}`] : problems,
      };
    });
  return { folders };
}

export const searchJson = (model: Model, query: string) => ({
  results: search(model, query).hits.map(({ file, line, excerpt }) => ({ file, line, excerpt })),
});

/** As scripts get it, from `check` and its route alike. Fields may be added, never changed. */
export function findingsJson(findings: Finding[]) {
  const fixable = fixableAmong(findings);
  return {
    findings: findings.map((finding) => {
      const { rule, severity, file, line, message, why } = finding;
      const other = finding.other && { file: finding.other.file, line: finding.other.line };
      const evidence = finding.evidence?.map(({ cited, commit, movedTo }) => ({ cited, commit, movedTo }));
      return { rule, severity, file, line, message, why, fixable: fixable.has(finding), evidence, other };
    }),
  };
}
