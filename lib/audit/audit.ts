import { dirname } from "node:path";
import { entriesInSteps } from "@/lib/memory/index/entries";
import { reachInSteps } from "@/lib/memory/index/reach";
import { filesOf, instructionFiles } from "@/lib/memory/lookup";
import type { Folder, IndexFile, Model, Note, TextFile } from "@/lib/memory/model";
import { append } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import { withPauses } from "@/lib/memory/util/steps";
import { type Finding, SEVERITIES } from "./finding";
import { type Delegate, type FolderJob, folderReports, jobFor, NO_DOUBTS, type Reported } from "./folder-rules";
import type { Report, Rule, Surroundings } from "./rule";
import { RULES } from "./rules";
import { filesByName, type Holder, placeIn, toFindings } from "./to-findings";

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

/** How an audit shares a server. A command needs neither. */
export interface Sharing {
  /** Awaited between small pieces of work. */
  pause?(): unknown;
  delegate?: Delegate;
}

const checked = new WeakMap<Folder, { job: FolderJob; sent: ReturnType<Delegate>; findings?: Promise<Finding[]> }>();

/** What is known of a folder's check. Unless it has begun, it is offered to `delegate`. */
export function beginCheck(model: Model, folder: Folder, delegate?: Delegate) {
  const job = jobFor(model, folder);
  const known = checked.get(folder);
  const isCurrent = known?.job.repository === job.repository && known.job.instructions === job.instructions;
  const check = isCurrent ? known : { job, sent: null, findings: undefined };
  if (!check.findings) check.sent ??= delegate?.(job) ?? null;
  checked.set(folder, check);
  return check;
}

/** The findings that follow from one folder's own files. Remembered until one of them changes. */
export function auditFolder(
  model: Model,
  folder: Folder,
  surroundings: Surroundings,
  pause?: Sharing["pause"],
): Promise<Finding[]> {
  const check = beginCheck(model, folder);
  check.findings ??= findInFolder(check.job, check.sent, surroundings, pause);
  return check.findings;
}

/** Of a folder as a plan would leave it: at least every finding that has a repair. */
export async function auditForRepairs(model: Model, folder: Folder, surroundings: Surroundings, pause: () => unknown) {
  if (folder.index) await withPauses(entriesInSteps(folder.index), pause);
  await withPauses(reachInSteps(folder), pause);
  return findInFolder(jobFor(model, folder), Promise.resolve(NO_DOUBTS), surroundings, pause);
}

async function findInFolder(
  job: FolderJob,
  sent: ReturnType<Delegate>,
  surroundings: Surroundings,
  pause?: Sharing["pause"],
) {
  const { folder } = job;
  const reported = await folderReports(job, surroundings, await sent, pause);
  for (const note of folder.notes) {
    reported.push(...checkNote(note));
    if (pause) await pause();
  }
  return toFindings(reported, (file) => placeIn(folder, file), pause);
}

async function auditFiles(model: Model, folder: Folder, surroundings: Surroundings, pause?: Sharing["pause"]) {
  const reported: Reported[] = [];
  for (const source of filesOf(folder) as (Note | IndexFile)[]) {
    for (const rule of FILE_RULES) {
      for (const report of rule.file?.(source, surroundings, folder, model) ?? []) reported.push([rule, report]);
    }
    await pause?.();
  }
  return toFindings(reported, (file) => placeIn(folder, file), pause);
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

/** Every finding, worst first. */
export async function audit(
  model: Model,
  surroundings: Surroundings,
  { pause, delegate }: Sharing = {},
): Promise<Finding[]> {
  const parts: Finding[][] = [];
  for (const folder of model.folders) {
    // What the other thread is too busy to take is checked here meanwhile.
    if (!beginCheck(model, folder, delegate).sent) await auditFolder(model, folder, surroundings, pause);
    parts.push(await auditFiles(model, folder, surroundings, pause));
  }
  for (const folder of model.folders) parts.push(await auditFolder(model, folder, surroundings, pause));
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
    await pause?.();
  }
  parts.push(await toFindings(reported.flat(), placeOf, pause));
  return parts.flat().sort(worstFirst);
}
