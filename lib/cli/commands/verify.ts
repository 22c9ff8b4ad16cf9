import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { askClaude, DEFAULT_BUDGET_USD, type Progress } from "@/lib/actions/verify/ask";
import { prepareRequest, type Request } from "@/lib/actions/verify/request";
import { checkAnswers, describeTaken, type Taken, whyDropped } from "@/lib/actions/verify/take-answers";
import { isAgainst } from "@/lib/audit/verify/verdict";
import { holding, openFor } from "@/lib/cli/check-scope";
import { gatherEvidence } from "@/lib/cli/gather-evidence";
import type { Invocation } from "@/lib/cli/invocation";
import { print, printJson, tell } from "@/lib/cli/print/terminal";
import { expandHome, refuseIfReadOnly } from "@/lib/disk/environment";
import { readContent } from "@/lib/disk/files/read-file";
import { dateByCommits } from "@/lib/disk/git/dates";
import { failure } from "@/lib/disk/verify/failure";
import { MOST_TURNS } from "@/lib/disk/verify/run-claude";
import { addVerdicts } from "@/lib/disk/verify/verdicts";
import { UserError } from "@/lib/memory/errors";
import { formatBytes, LIMITS } from "@/lib/memory/limits";
import { withTilde } from "@/lib/memory/paths";
import { decode } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";

const dollars = (amount: number) => `$${amount.toFixed(2)}`;

/** Fields may be added, never changed. */
const takenJson = ({ verdicts, dropped }: Taken) => ({
  verdicts: Object.entries(verdicts).map(([file, { verdict, reason, quotes, text, version, commit }]) => {
    const evidence = quotes.map((quote) => ({ file: quote.file, line: quote.line, quote: quote.text }));
    return { file, version, verdict, reason, evidence, text, commit };
  }),
  dropped,
});

function printTaken(taken: Taken, home: string, { isStored = true } = {}): void {
  for (const [file, verdict] of Object.entries(taken.verdicts)) {
    print(`${verdict.verdict.padEnd(11)} ${withTilde(file, home)}`, isAgainst(verdict) ? "yellow" : undefined);
    print(`${" ".repeat(11)} ${verdict.reason}`, "dim");
  }
  for (const one of taken.dropped) print(`dropped     ${withTilde(one.file, home)}: ${whyDropped(one)}`);
  print(describeTaken(taken), "bold");
  if (!isStored) print("Nothing was stored.");
  else if (Object.values(taken.verdicts).some(isAgainst)) {
    print("No note was changed. Accept or reject each proposal under Review in the dashboard.");
  }
}

async function readAnswers(given: string, home: string): Promise<unknown[]> {
  const name = given === "-" ? "The input" : resolve(expandHome(given, home));
  const bytes = given === "-" ? await buffer(process.stdin) : readContent(name)?.bytes;
  if (!bytes) throw new UserError("not-found", `${name} does not exist.`);
  if (bytes.length > LIMITS.fileBytes) {
    throw new UserError("too-large", `${name} is over the limit of ${formatBytes(LIMITS.fileBytes)}.`);
  }
  let notes: unknown;
  try {
    notes = JSON.parse(decode(bytes)?.text ?? "")?.notes;
  } catch {
    throw new UserError("bad-request", `${name} is not valid JSON.`);
  }
  if (Array.isArray(notes)) return notes;
  throw new UserError("bad-request", `${name} has no list of answers. It must be { "notes": [ … ] }.`);
}

async function takeAnswers({ env, flags }: Invocation, file: string, dir: string | null): Promise<void> {
  const answers = await readAnswers(file, env.home);
  const workspace = openFor(env, dir ?? process.cwd());
  const { model } = workspace;
  const folders = dir === null ? model.folders : model.folders.filter(holding(model, dir));
  const taken = await checkAnswers(workspace, answers, { folders, dir: dir ?? process.cwd() });
  if (!flags.dryRun) await addVerdicts(workspace, taken.verdicts);
  if (flags.json) printJson(takenJson(taken));
  else printTaken(taken, env.home, { isStored: !flags.dryRun });
}

function announce(request: Request, budgetUsd: number, home: string): void {
  const { files, readable, withheld, answered, warnings, batches } = request;
  const named = (paths: string[]) => paths.map((path) => withTilde(path, home)).join(" and ");
  if (files.length) {
    tell(`This asks your own Claude Code about ${plural(files.length, "note")}, and uses your plan or API credit.`);
    tell(`It sends their paths, our doubts, and what Claude reads in ${named(readable)}. Claude can change nothing.`);
    tell(
      `It takes ${plural(batches.length, "run")} of up to ${MOST_TURNS} turns, and stops at about ${dollars(budgetUsd)}.`,
    );
  }
  if (answered) tell(`${plural(answered, "note has", "notes have")} a verdict at this commit. Only --all asks again.`);
  for (const file of withheld) tell(`${named([file])} holds a secret, so Claude may not read it.`, "yellow");
  for (const warning of warnings) tell(warning, "yellow");
}

function showProgress() {
  let lastDone = 0;
  return ({ done, total, costUsd, activity }: Progress) => {
    if (done > lastDone) tell(`${done} of ${plural(total, "note")}, ${dollars(costUsd)} so far.`);
    else if (process.stderr.isTTY) tell(`  ${activity}`, "dim");
    lastDone = done;
  };
}

async function ask({ env, flags }: Invocation, dir: string): Promise<void> {
  const workspace = openFor(env, dir);
  await dateByCommits(workspace);
  await gatherEvidence(workspace, holding(workspace.model, dir));
  const folders = workspace.model.folders.filter(holding(workspace.model, dir));
  const request = await prepareRequest(workspace, { folders, dir, all: flags.all });
  const { files, withheld, answered, readable, claude, batches } = request;
  const budgetUsd = flags.maxCost ?? DEFAULT_BUDGET_USD;
  announce(request, budgetUsd, env.home);
  if (!files.length && !withheld.length && !answered) tell(`${dir} has no memory to ask about.`);

  if (flags.dryRun) {
    const prompts = batches.map(({ prompt }) => prompt);
    if (flags.json) return printJson({ files, withheld, readable, claude, maxCostUsd: budgetUsd, prompts });
    for (const prompt of prompts) print(`\n${prompt}\n`);
    if (files.length && !claude) tell(failure("not-installed").message, "yellow");
    return tell("Nothing was sent.");
  }

  if (flags.demo) throw new UserError("bad-request", "The demo does not run Claude Code.");
  const cancelling = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => cancelling.abort());
  const outcome = await askClaude(workspace, request, {
    budgetUsd,
    signal: cancelling.signal,
    onProgress: showProgress(),
  });
  if (flags.json) printJson({ ...takenJson(outcome), withheld, costUsd: outcome.costUsd, failure: outcome.failure });
  else if (outcome.done) printTaken(outcome, env.home);
  if (outcome.costUsd) tell(`Claude Code puts the cost at ${dollars(outcome.costUsd)}.`);
  if (!outcome.failure) return;
  const kept = Object.keys(outcome.verdicts).length ? " The verdicts so far are kept." : "";
  tell(outcome.failure.message + kept, "red");
  process.exitCode = 2;
}

export function run(invocation: Invocation): Promise<void> {
  const { env, flags, args } = invocation;
  if (!flags.dryRun) refuseIfReadOnly(env);
  const dir = args[0] === undefined ? null : resolve(expandHome(args[0], env.home));
  return flags.answers === undefined
    ? ask(invocation, dir ?? process.cwd())
    : takeAnswers(invocation, flags.answers, dir);
}
