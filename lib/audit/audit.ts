import { createHash } from "node:crypto";
import { dirname } from "node:path";
import { filesOf, findNote, findProject, instructionFiles } from "@/lib/memory/lookup";
import {
  type Folder,
  INDEX_NAME,
  type IndexFile,
  type InstructionFile,
  type Model,
  type Note,
  type TextFile,
} from "@/lib/memory/model";
import { append } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import { type Finding, SEVERITIES } from "./finding";
import type { FolderContext, Report, Rule, Surroundings } from "./rule";
import { RULES } from "./rules";
import { maskKnown, secretsOf } from "./secrets/secrets";
import { repositoryOf } from "./shared/repository-of";
import { instructionsOf } from "./shared/sources";
import { ABOUT_CONTENT, isHarmless } from "./shared/standing";

type Reported = [Rule, Report];
interface Holder {
  source?: TextFile;
  folder?: Folder;
  projectIds: string[];
}

const RANK = new Map(RULES.map(({ id }, i) => [id, i]));
const worstFirst = (a: Finding, b: Finding) =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || (RANK.get(a.rule) ?? 0) - (RANK.get(b.rule) ?? 0);

async function run(hook: (rule: Rule) => Report[] | Promise<Report[]> | undefined): Promise<Reported[]> {
  const reported: Reported[] = [];
  for (const rule of RULES) for (const report of (await hook(rule)) ?? []) reported.push([rule, report]);
  return reported;
}

const FILE_RULES = RULES.filter((rule) => rule.file);
const NOTE_RULES = RULES.filter((rule) => rule.note);
const checkNote = memoize((note: Note) =>
  note.problem ? [] : NOTE_RULES.flatMap((rule) => rule.note?.(note).map((report): Reported => [rule, report]) ?? []),
);
const checkInstructions = memoize((file: TextFile) => run((rule) => (file.problem ? [] : rule.instructions?.(file))));

const filesByName = memoize((folder: Folder) => new Map(filesOf(folder).map((file) => [file.file, file])));
const placeIn = (folder: Folder, file: string): Holder => ({
  folder,
  source: filesByName(folder).get(file),
  projectIds: folder.projectId ? [folder.projectId, ...folder.alsoUsedBy] : folder.alsoUsedBy,
});

async function toFindings(reported: Reported[], placeOf: (file: string) => Holder): Promise<Finding[]> {
  const findings: Finding[] = [];
  const seen = new Map<string, number>();
  for (const [rule, { key, ...report }] of reported) {
    const { source, folder, projectIds } = placeOf(report.file);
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
  }
  return findings;
}

const checked = new WeakMap<
  Folder,
  { repository: string | null; instructions: InstructionFile[]; findings: Promise<Finding[]> }
>();

/** The findings that follow from one folder's own files. Remembered until one of them changes. */
export function auditFolder(model: Model, folder: Folder, { exists, opened }: Surroundings): Promise<Finding[]> {
  const repository = repositoryOf(folder, findProject(model, folder.projectId));
  const instructions = instructionsOf(model, folder);
  const known = checked.get(folder);
  if (known?.repository === repository && known.instructions === instructions) return known.findings;
  const context: FolderContext = {
    instructions,
    inRepository: (path) => (repository ? exists(repository, path) : null),
    opened(path) {
      const note = findNote(folder, path);
      return note ? opened(note) : null;
    },
  };
  const findings = run((rule) => rule.folder?.(folder, context)).then((reported) =>
    toFindings(reported.concat(folder.notes.flatMap(checkNote)), (file) => placeIn(folder, file)),
  );
  checked.set(folder, { repository, instructions, findings });
  return findings;
}

const placesOf = memoize((model: Model) => {
  const folders = new Map(model.folders.map((folder) => [folder.path, folder]));
  const loadedBy = new Map<string, string[]>();
  for (const { id, instructions, leftover } of model.projects) {
    for (const { file } of leftover ? [] : instructions) append(loadedBy, file, id);
  }
  return (file: string): Holder => {
    for (let dir = file; dir !== dirname(dir); dir = dirname(dir)) {
      const folder = folders.get(dir);
      if (folder && (dir === file || filesByName(folder).has(file))) return placeIn(folder, file);
    }
    return { source: instructionFiles(model).get(file), projectIds: loadedBy.get(file) ?? [] };
  };
});

/** Every finding, worst first. `pause` is awaited between folders and rules, so that a server can answer meanwhile. */
export async function audit(model: Model, surroundings: Surroundings, pause?: () => unknown): Promise<Finding[]> {
  const parts: Finding[][] = [];
  for (const folder of model.folders) {
    parts.push(await auditFolder(model, folder, surroundings));
    const reported: Reported[] = [];
    for (const source of filesOf(folder) as (Note | IndexFile)[]) {
      for (const rule of FILE_RULES) {
        for (const report of rule.file?.(source, surroundings, folder, model) ?? []) reported.push([rule, report]);
      }
      await pause?.();
    }
    parts.push(await toFindings(reported, (file) => placeIn(folder, file)));
  }
  const placeOf = placesOf(model);
  const reported = [
    await run(async (rule) => {
      await pause?.();
      return (await rule.model?.(model, surroundings)) ?? [];
    }),
  ];
  for (const file of instructionFiles(model).values()) {
    // An index that a CLAUDE.md imports was checked with its folder.
    if (!placeOf(file.file).folder) reported.push(await checkInstructions(file));
  }
  parts.push(await toFindings(reported.flat(), placeOf));
  return parts.flat().sort(worstFirst);
}
