// Makes findings of what rules report. It loads no rule itself.
import { createHash } from "node:crypto";
import { isArchived } from "@/lib/memory/archive";
import { filesOf } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Note, type TextFile } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import type { Finding } from "./finding";
import type { Reported } from "./folder-rules";
import { maskKnown, secretsOf } from "./secrets/secrets";
import { ABOUT_CONTENT, isHarmless } from "./shared/standing";

export interface Holder {
  source?: TextFile;
  folder?: Folder;
  projectIds: string[];
}

export const filesByName = memoize((folder: Folder) => new Map(filesOf(folder).map((file) => [file.file, file])));
export const placeIn = (folder: Folder, file: string): Holder => ({
  folder,
  source: filesByName(folder).get(file),
  projectIds: folder.projectId ? [folder.projectId, ...folder.alsoUsedBy] : folder.alsoUsedBy,
});

const holdsArchived = ({ folder, source }: Holder) =>
  folder !== undefined && source !== undefined && source !== folder.index && isArchived(folder, source as Note);

export async function toFindings(
  reported: Reported[],
  placeOf: (file: string) => Holder,
  pause?: () => unknown,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const seen = new Map<string, number>();
  for (const [rule, { key, ...report }] of reported) {
    const place = placeOf(report.file);
    // What is archived tells Claude nothing, but a secret in it still syncs.
    const isAboutArchived = holdsArchived(place) || (report.other && holdsArchived(placeOf(report.other.file)));
    if (isAboutArchived && rule.id !== "secret") continue;
    const { source, folder, projectIds } = place;
    const message = source ? maskKnown(report.message, await secretsOf(source)) : report.message;
    const name = `${rule.id}\0${report.file}\0${key ?? message}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const note = source && source !== folder?.index ? (source as Note) : undefined;
    const isQuiet = folder && source && ABOUT_CONTENT.has(rule.id) && isHarmless(folder, note, report.line);
    findings.push({
      id: createHash("sha256")
        .update(`${name}\0${seen.get(name)}`)
        .digest("hex")
        .slice(0, 16),
      rule: rule.id,
      severity: rule.severity,
      why: rule.why,
      folderId: folder?.id ?? null,
      path: folder && source ? ((source as Partial<Note>).path ?? INDEX_NAME) : null,
      projectIds,
      ...report,
      ...(isQuiet && { severity: "info" }),
      // A file whose encoding is a guess is read-only, until the user converts it.
      fixes: (report.fixes ?? []).filter(
        ({ kind, changes }) => kind !== "repair" || placeOf(changes ?? report.file).source?.encoding !== "windows-1252",
      ),
      message,
    });
    await pause?.();
  }
  return findings;
}
