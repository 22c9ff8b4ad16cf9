// What a second opinion would send. Working that out runs nothing.
import { currentFindings } from "@/lib/actions/audit/findings";
import { secretsOf } from "@/lib/audit/secrets/secrets";
import { promptFor, type Subject } from "@/lib/audit/verify/prompt";
import { cardsUnder, isCurrent, isDoubt, type Judged, judgedIn } from "@/lib/audit/verify/verdict";
import type { Environment } from "@/lib/disk/environment";
import { isDirectory, realPath } from "@/lib/disk/files/look";
import { headOf } from "@/lib/disk/git/evidence/head";
import { checkoutRoot, projectRoot } from "@/lib/disk/repository";
import { findClaude } from "@/lib/disk/verify/run-claude";
import { type RunPlace, runSettings } from "@/lib/disk/verify/run-settings";
import { readVerdicts } from "@/lib/disk/verify/verdicts";
import type { Workspace } from "@/lib/disk/workspace";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, Model, TextFile } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { groupBy } from "@/lib/memory/util/group-by";

/** A run that fails loses its answers, so each gets only a few notes. */
const NOTES_IN_A_RUN = 8;

/** The checkout that a folder's notes are about: the one that holds `dir`, if that is its project's. */
export function repositoryOf(model: Model, folder: Folder, dir?: string): string | null {
  const roots = [folder.projectId, ...folder.alsoUsedBy].flatMap((id) => findProject(model, id)?.root ?? []);
  const given = dir && isDirectory(dir) && roots.includes(projectRoot(dir)) ? (checkoutRoot(dir) ?? dir) : null;
  const found = folder.agent?.workDir ?? given ?? roots[0];
  // A conversation may start in the home directory, but all of that is not for Claude to read.
  return found && isDirectory(found) && !isInside(realPath(found), realPath(model.home)) ? realPath(found) : null;
}

export const placeOf = (env: Environment, folder: Folder, repository: string | null): RunPlace => ({
  dir: repository ?? folder.path,
  configDir: folder.configDir ?? (env.configDirs[0] as string),
});

export async function commitOf(repository: string | null): Promise<string | null> {
  const checkout = repository && checkoutRoot(repository);
  return (checkout && (await headOf(checkout))?.commit) || null;
}

export const holdsSecret = async (file: TextFile) => (await secretsOf(file)).length > 0;

/** One run of Claude Code. */
interface Batch extends RunPlace {
  folder: string;
  repository: string | null;
  subjects: Subject[];
  prompt: string;
}

export interface Wanted {
  folders: Folder[];
  /** Only these files. Otherwise all that have no verdict at this commit, or with `all` every one. */
  files?: string[];
  all?: boolean;
  /** Where the user stands, which may be a worktree. */
  dir?: string;
}

export async function prepareRequest(workspace: Workspace, { folders, files, all, dir }: Wanted) {
  const { env, state } = workspace;
  const doubts = groupBy((await currentFindings(workspace)).filter(isDoubt), ({ file }) => file);
  const doubtsOn = ({ source }: Judged) => doubts.get(source.file) ?? [];
  const verdicts = readVerdicts(state);
  const batches: Batch[] = [];
  const withheld: string[] = [];
  const warnings = new Set<string>();
  let answered = 0;

  for (const folder of folders) {
    const repository = repositoryOf(workspace.model, folder, dir);
    const commit = await commitOf(repository);
    const asked: Judged[] = [];
    for (const judged of judgedIn(folder)) {
      const { file } = judged.source;
      const verdict = verdicts[file];
      if (files ? !files.includes(file) : !cardsUnder(judged).length) continue;
      const isAnswered = !files && verdict?.commit === commit && isCurrent(verdict, judged);
      if (await holdsSecret(judged.source)) withheld.push(file);
      else if (!isAnswered || all) asked.push(judged);
      if (isAnswered) answered++;
    }
    if (!asked.length) continue;

    // The cap may end it early. What was never judged comes first, and of that the most doubted and the oldest.
    const judgedAt = ({ source }: Judged) => verdicts[source.file]?.at ?? 0;
    const weightOf = (judged: Judged) =>
      doubtsOn(judged).reduce((sum, { severity }) => sum + (severity === "info" ? 1 : 10), 0);
    const writtenAt = ({ card, source }: Judged) => card?.dateMs ?? source.mtimeMs;
    asked.sort((a, b) => judgedAt(a) - judgedAt(b) || weightOf(b) - weightOf(a) || writtenAt(a) - writtenAt(b));
    const place = placeOf(env, folder, repository);
    for (let from = 0; from < asked.length; from += NOTES_IN_A_RUN) {
      const subjects = asked
        .slice(from, from + NOTES_IN_A_RUN)
        .map((judged) => ({ file: judged.source.file, version: judged.source.version, findings: doubtsOn(judged) }));
      const prompt = promptFor({ subjects, repository, also: `The other notes are in ${folder.path}.` });
      batches.push({ ...place, folder: folder.path, repository, subjects, prompt });
    }
    if (!repository)
      warnings.add(`${folder.name} has no repository here, so its notes are compared only with each other.`);
    for (const { file, problem } of runSettings(env, place, []).unread) {
      warnings.add(`No deny rule is taken from ${file}. ${problem}`);
    }
  }
  const dirs = [...new Set(batches.flatMap(({ dir, folder }) => [dir, folder]))];
  return {
    batches,
    files: batches.flatMap(({ subjects }) => subjects.map(({ file }) => file)),
    /** The directories that Claude may read. */
    readable: dirs.filter((own) => !dirs.some((other) => other !== own && isInside(other, own))),
    /** Left out, because they hold a secret. */
    withheld,
    /** How many have a verdict at this commit already. */
    answered,
    warnings: [...warnings],
    claude: batches[0] ? findClaude(env, batches[0].dir) : null,
  };
}

export type Request = Awaited<ReturnType<typeof prepareRequest>>;
