import { maskSecrets, withoutLikelySecrets } from "@/lib/audit/secrets/secrets";
import { refuseIfReadOnly } from "@/lib/disk/environment";
import { type Failure, failure } from "@/lib/disk/verify/failure";
import { runClaude } from "@/lib/disk/verify/run-claude";
import { secretFilesUnder } from "@/lib/disk/verify/secret-files";
import { addVerdicts } from "@/lib/disk/verify/verdicts";
import type { Workspace } from "@/lib/disk/workspace";
import { shorten } from "@/lib/memory/text/words";
import type { Request } from "./request";
import { checkAnswers, type Taken } from "./take-answers";

export const DEFAULT_BUDGET_USD = 2;
/** Less than this buys nothing. */
const LEAST_USD = 0.001;
const MOST_MESSAGE_CHARS = 330;

export interface Progress extends Taken {
  /** Notes whose run has ended. */
  done: number;
  total: number;
  costUsd: number;
  activity: string;
  failure: Failure | null;
}

export const noProgress = ({ files }: Request): Progress => ({
  verdicts: {},
  dropped: [],
  done: 0,
  total: files.length,
  costUsd: 0,
  activity: "",
  failure: null,
});

interface Options {
  budgetUsd: number;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Runs Claude Code on each batch in turn, and stores the verdicts as they come. The first failure ends it. */
export async function askClaude(workspace: Workspace, request: Request, options: Options): Promise<Progress> {
  const { budgetUsd, signal, onProgress } = options;
  refuseIfReadOnly(workspace.env);
  // Nothing is spent on answers that could not be kept.
  workspace.state.prepare();
  const progress = noProgress(request);
  const onActivity = (activity: string) => {
    progress.activity = shorten(withoutLikelySecrets(activity), 200);
    onProgress(progress);
  };

  await workspace.rescanInSlices();
  for (const batch of request.batches) {
    const left = budgetUsd - progress.costUsd;
    if (left < LEAST_USD) return { ...progress, failure: failure("over-budget") };
    onActivity("Asking Claude");
    const denied = await secretFilesUnder(workspace.model, [batch.dir, batch.folder]);
    const answer = await runClaude(workspace.env, { ...batch, denied, budgetUsd: left, signal, onActivity });
    progress.costUsd += answer.costUsd;
    if (answer.failure) {
      // A secret that is cut in two is no longer known for one.
      const message = shorten(await maskSecrets(answer.failure.message), MOST_MESSAGE_CHARS);
      return { ...progress, failure: { ...answer.failure, message } };
    }

    await workspace.rescanInSlices();
    const { model } = workspace;
    const { notes } = Object(answer.output);
    const { verdicts, dropped } = await checkAnswers(workspace, Array.isArray(notes) ? notes : [], {
      folders: model.folders.filter(({ path }) => path === batch.folder),
      dir: batch.dir,
      sent: new Map(batch.subjects.map(({ file, version }) => [file, version])),
    });
    await addVerdicts(workspace, verdicts);
    Object.assign(progress.verdicts, verdicts);
    progress.dropped.push(...dropped);
    progress.done += batch.subjects.length;
    onProgress(progress);
  }
  return progress;
}
