// An answer is untrusted, wherever it was made. Only what checks out becomes a verdict.
import { resolve } from "node:path";
import { findSecrets, maskSecrets } from "@/lib/audit/secrets/secrets";
import { ANSWER, type Answer, QUOTE } from "@/lib/audit/verify/prompt";
import { type Judged, judgedIn, type Quote, type Verdict, type Verdicts } from "@/lib/audit/verify/verdict";
import { type Environment, expandHome } from "@/lib/disk/environment";
import { realPath } from "@/lib/disk/files/look";
import { pathKey } from "@/lib/disk/system/system";
import { findQuote, type QuoteSources } from "@/lib/disk/verify/quotes";
import { deniedBySettings } from "@/lib/disk/verify/run-settings";
import type { Workspace } from "@/lib/disk/workspace";
import { visibleOnly } from "@/lib/memory/client/as-sent";
import { filesOf } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { toLf } from "@/lib/memory/text/text";
import { oneLine, plural, shorten } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { commitOf, holdsSecret, placeOf, repositoryOf } from "./request";

const MOST_QUOTES = 20;
const MOST_REASON_CHARS = 600;
const MOST_TEXT_CHARS = 200_000;

const DROPPED_BECAUSE = {
  "no-quote": "no quote checked out",
  "out-of-date": "out of date: the note has changed since",
  "not-a-note": "not one of the notes in question",
  secret: "the note holds a secret",
  malformed: "not in the shape of an answer",
  unanswered: "Claude gave no answer",
};

export interface Dropped {
  file: string;
  why: keyof typeof DROPPED_BECAUSE;
  /** Of a malformed answer: the field that is missing or wrong. */
  field?: string;
}

export const whyDropped = ({ why, field }: Dropped) =>
  field ? `${DROPPED_BECAUSE[why]}: "${field}" is missing or wrong` : DROPPED_BECAUSE[why];

export interface Taken {
  verdicts: Verdicts;
  dropped: Dropped[];
}

export interface Intake {
  /** Those that an answer may be about. */
  folders: Folder[];
  /** What relative paths start from. */
  dir: string;
  /** When we asked ourselves: each file that was sent, with the version that it had. */
  sent?: Map<string, string | undefined>;
}

function sourcesFor(env: Environment, folder: Folder, dir: string, repository: string | null): QuoteSources {
  const within = repository ? [repository, folder.path] : [folder.path];
  return {
    bases: [...new Set([realPath(dir), ...within])],
    within,
    notes: filesOf(folder),
    isDenied: deniedBySettings(env, placeOf(env, folder, repository)),
  };
}

async function quotesOf({ evidence }: Answer, sources: QuoteSources): Promise<Quote[]> {
  const quotes = new Map<string, Quote>();
  for (const claimed of evidence.slice(0, MOST_QUOTES)) {
    const quote = await findQuote(claimed, sources);
    if (quote) quotes.set(`${quote.file}:${quote.line}`, quote);
  }
  return [...quotes.values()];
}

/** None if it would change nothing, or could not be written to memory. */
async function proposedText({ verdict, text = "" }: Answer, { source }: Judged): Promise<string | undefined> {
  if (verdict === "holds" || verdict === "unsure" || text.length > MOST_TEXT_CHARS) return undefined;
  if (text.includes("\0")) return undefined;
  const kept = new Set(source.text.split("\n"));
  // The user accepts what the diff shows, so a new line may hold nothing that cannot be seen.
  const lines = toLf(text)
    .split("\n")
    .map((line) => (kept.has(line) ? line : visibleOnly(line)));
  const proposed = lines.join("\n").trimEnd();
  if (!proposed || proposed === source.text.trimEnd()) return undefined;
  return (await findSecrets(proposed)).length ? undefined : proposed + source.text.slice(source.text.trimEnd().length);
}

async function judge(
  { model, env }: Workspace,
  answer: Answer,
  judged: Judged,
  dir: string,
): Promise<Verdict | Dropped["why"]> {
  const { source, folder, card } = judged;
  if (answer.version !== undefined && answer.version !== source.version) return "out-of-date";
  if (await holdsSecret(source)) return "secret";
  const repository = repositoryOf(model, folder, dir);
  const found = await quotesOf(answer, sourcesFor(env, folder, dir, repository));
  // A note may refute itself, but not confirm itself.
  const quotes = found.filter(({ file }) => answer.verdict !== "holds" || realPath(file) !== source.realFile);
  if (!quotes.length && answer.verdict !== "unsure") return "no-quote";
  return {
    verdict: answer.verdict,
    reason: shorten(oneLine(await maskSecrets(answer.reason)), MOST_REASON_CHARS),
    quotes,
    text: await proposedText(answer, judged),
    version: source.version,
    key: card?.key,
    at: Date.now(),
    repository,
    commit: await commitOf(repository),
  };
}

/** A conversation is not held to the schema. Null is taken for "none", and a faulty quote costs only itself. */
function readAnswer(given: Record<string, unknown>) {
  const { version, text, evidence } = given;
  const quotes = (Array.isArray(evidence) ? evidence : []).filter((quote) => QUOTE.safeParse(quote).success);
  return ANSWER.safeParse({ ...given, version: version ?? undefined, text: text ?? undefined, evidence: quotes });
}

/** Checks answers against the files as the model has them. It stores nothing. */
export async function checkAnswers(
  workspace: Workspace,
  answers: unknown[],
  { folders, dir, sent }: Intake,
): Promise<Taken> {
  const all = folders.flatMap(judgedIn);
  const byName = new Map(all.map((judged) => [pathKey(judged.source.file), judged]));
  const byTarget = new Map(all.map((judged) => [pathKey(judged.source.realFile), judged]));
  const find = (named: string) => {
    const file = resolve(dir, expandHome(named, workspace.env.home));
    const mayLookUp = !/^[\\/]{2}|\0/.test(file);
    return byName.get(pathKey(file)) ?? (mayLookUp ? byTarget.get(pathKey(realPath(file))) : undefined);
  };
  const verdicts: Verdicts = {};
  const dropped: Dropped[] = [];
  for (const [position, given] of answers.entries()) {
    const { data: answer, error } = readAnswer(Object(given));
    const named = Object(given).file;
    const judged = typeof named === "string" ? find(named) : undefined;
    const asNamed = typeof named === "string" ? shorten(await maskSecrets(named), 300) : `answer ${position + 1}`;
    const file = judged?.source.file ?? asNamed;
    if (!answer) dropped.push({ file, why: "malformed", field: error.issues[0]?.path.join(".") });
    else if (!judged) dropped.push({ file, why: sent?.has(file) ? "out-of-date" : "not-a-note" });
    else if (sent && !sent.has(file)) dropped.push({ file, why: "not-a-note" });
    else {
      const outcome = await judge(workspace, { ...answer, version: sent?.get(file) ?? answer.version }, judged, dir);
      if (typeof outcome === "string") dropped.push({ file, why: outcome });
      else verdicts[file] = outcome;
    }
  }
  const isMentioned = (file: string) => file in verdicts || dropped.some((one) => one.file === file);
  for (const file of sent?.keys() ?? []) if (!isMentioned(file)) dropped.push({ file, why: "unanswered" });
  return { verdicts, dropped };
}

/** "3 verdicts: 2 holds, 1 outdated. 1 dropped." */
export function describeTaken({ verdicts, dropped }: Taken): string {
  const all = Object.values(verdicts);
  const kinds = [...groupBy(all, ({ verdict }) => verdict)].map(([kind, same]) => `${same.length} “${kind}”`);
  const kept = all.length ? `${plural(all.length, "verdict")}: ${kinds.join(", ")}.` : "No verdict.";
  return dropped.length ? `${kept} ${dropped.length} dropped.` : kept;
}
