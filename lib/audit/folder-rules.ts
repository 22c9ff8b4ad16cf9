// Runs the rules' `folder` hooks, here or in another thread. A fix holds a function, which cannot cross between threads,
// so a report travels without it, and its rule runs again here when the fix is wanted.
import { UserError } from "@/lib/memory/errors";
import { findNote, findProject } from "@/lib/memory/lookup";
import type { Folder, InstructionFile, Model } from "@/lib/memory/model";
import type { Fix } from "./finding";
import type { FolderContext, Report, Rule, Surroundings } from "./rule";
import { RULES } from "./rules";
import { repositoryOf } from "./shared/repository-of";
import { instructionsOf } from "./shared/sources";

export type Reported = [Rule, Report];

/** All that a folder's findings follow from. Plain data. */
export interface FolderJob {
  folder: Folder;
  repository: string | null;
  instructions: InstructionFile[];
}

type SentReport = Omit<Report, "fixes"> & { fixes?: Omit<Fix, "apply" | "applyInSteps">[] };
/** For each of `FOLDER_RULES`: its reports, or null if it has to run where its fixes will be applied. */
export type SentReports = (SentReport[] | null)[];

/** Offers a job to another thread. Null when it is declined; the promise gives null when the thread fails. */
export type Delegate = (job: FolderJob) => Promise<SentReports | null> | null;

type Probes = Pick<Surroundings, "exists" | "opened">;

const FOLDER_RULES = RULES.filter((rule) => rule.folder);

/** Stands in for the rules that doubt what a memory says. They cost the most, and none of them has a repair. */
export const NO_DOUBTS: SentReports = FOLDER_RULES.map(({ inReview }) => (inReview === "doubt" ? [] : null));

export const jobFor = (model: Model, folder: Folder): FolderJob => ({
  folder,
  repository: repositoryOf(folder, findProject(model, folder.projectId)),
  instructions: instructionsOf(model, folder),
});

function contextOf({ folder, repository, instructions }: FolderJob, { exists, opened }: Probes): FolderContext {
  return {
    instructions,
    inRepository: (path) => (repository ? exists(repository, path) : null),
    opened(path) {
      const note = findNote(folder, path);
      return note ? opened(note) : null;
    },
  };
}

/** The other thread's half. */
export async function reportsToSend(job: FolderJob, exists: Probes["exists"]): Promise<SentReports> {
  const context = contextOf(job, { exists, opened: () => null });
  const sent: SentReports = [];
  for (const rule of FOLDER_RULES) {
    const answer = rule.folder?.(job.folder, context) ?? [];
    const reports = await answer;
    // Applying a fix cannot wait for a promise.
    const mustRunThere = answer instanceof Promise && reports.some(({ fixes }) => fixes?.length);
    sent.push(mustRunThere ? null : reports.map(withoutFunctions));
  }
  return sent;
}

const withoutFunctions = ({ fixes, ...report }: Report): SentReport => ({
  ...report,
  fixes: fixes?.map(({ apply: _apply, applyInSteps: _applyInSteps, ...fix }) => fix),
});

const nameOf = ({ file, line, message }: SentReport) => `${file}\0${line}\0${message}`;

function withFunctions(sent: SentReport[], runAgain: () => Report[]): Report[] {
  let again: Report[] | undefined;
  const realFix = (report: SentReport, at: number, label: string): Fix => {
    again ??= runAgain();
    const isSame = (other?: Report) => other && nameOf(other) === nameOf(report);
    const same = isSame(again[at]) ? again[at] : again.find(isSame);
    const fix = same?.fixes?.find((other) => other.label === label);
    if (!fix) throw new UserError("not-found", "This finding is gone: what it names has changed.");
    return fix;
  };
  return sent.map((report, at) => ({
    ...report,
    fixes: report.fixes?.map((fix) => ({
      ...fix,
      apply: (plan) => realFix(report, at, fix.label).apply(plan),
      *applyInSteps(plan) {
        const real = realFix(report, at, fix.label);
        return real.applyInSteps ? yield* real.applyInSteps(plan) : real.apply(plan);
      },
    })),
  }));
}

/** What the folder rules report. Those that `sent` does not answer for run here. */
export async function folderReports(
  job: FolderJob,
  probes: Probes,
  sent: SentReports | null,
  pause?: () => unknown,
): Promise<Reported[]> {
  const context = contextOf(job, probes);
  const reported: Reported[] = [];
  for (const [at, rule] of FOLDER_RULES.entries()) {
    const run = () => rule.folder?.(job.folder, context) ?? [];
    const received = sent?.[at];
    const reports = received ? withFunctions(received, run as () => Report[]) : await run();
    for (const report of reports) reported.push([rule, report]);
    if (!received) await pause?.();
  }
  return reported;
}
