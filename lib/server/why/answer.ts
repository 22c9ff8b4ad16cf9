import { basename, dirname, relative } from "node:path";
import { maskSecrets } from "@/lib/audit/secrets/secrets";
import { type Match, shownOf, weigh } from "@/lib/audit/why/match";
import { type Term, termsOfQuestion, wordsMatched } from "@/lib/audit/why/question";
import { findMatches, markOpposite, rankMatches } from "@/lib/audit/why/verdicts";
import { isKnown, type RecordedState } from "@/lib/changes/plan";
import type { History } from "@/lib/disk/history/history";
import { listTrash, trashedText } from "@/lib/disk/history/trash";
import { inSlices } from "@/lib/disk/in-slices";
import type { Workspace } from "@/lib/disk/workspace";
import { findFolder, getProject } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Model } from "@/lib/memory/model";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { isInside, stemOf } from "@/lib/memory/paths";

const MATCHES_SHOWN = 12;
/** How far back the project's own edits are searched for words that were taken out. */
const EDITS_SEARCHED = 500;

const isSure = ({ strength }: Match) => strength === "sure";

function deleted(model: Model, file: string, text: string, terms: Term[], deletion: Match["deletion"]): Match[] {
  const weight = weigh(text, terms);
  if (!weight) return [];
  const folder = model.folders.find(({ path }) => isInside(path, dirname(file)));
  const isIndex = basename(file) === INDEX_NAME;
  return [
    {
      verdict: "deleted",
      source: isIndex ? "fact" : "note",
      title: isIndex ? INDEX_NAME : stemOf(file),
      file,
      folderId: folder?.id ?? null,
      path: folder ? relative(folder.path, file) : null,
      deletion,
      ...shownOf(text, weight),
    },
  ];
}

async function trashMatches({ history, model }: Workspace, terms: Term[]): Promise<Match[]> {
  const matches: Match[] = [];
  await inSlices(listTrash(history), (item) => {
    const { changeId, at, by, onlyInTranscript, file } = item;
    if (file.endsWith(".json") || matches.some((match) => match.file === file)) return;
    const deletion = { changeId, at, by, onlyInTranscript, whole: true };
    matches.push(...deleted(model, file, trashedText(history, item), terms, deletion));
  });
  return matches;
}

function linesOf(history: History, state: RecordedState): string[] | null {
  const text = isKnown(state) ? history.blobs.text(state.version) : null;
  return text === null ? null : bodyOf(text).split("\n");
}

/** The latest edit in a folder that took such words out of a file. */
async function editedOut({ history, model }: Workspace, folder: Folder, terms: Term[]): Promise<Match[]> {
  const edits = history
    .list()
    .flatMap((change) => change.files.map((entry) => ({ change, ...entry })))
    .filter(({ file, before, after }) => isInside(folder.path, file) && isKnown(before) && isKnown(after));
  let found: Match[] = [];
  await inSlices(edits.slice(0, EDITS_SEARCHED), ({ change: { id: changeId, at, by }, file, before, after }) => {
    const kept = found.length ? null : linesOf(history, after);
    if (!kept) return;
    const remaining = new Set(kept);
    const removed = (linesOf(history, before) ?? []).filter((line) => !remaining.has(line)).join("\n");
    const deletion = { changeId, at, by, onlyInTranscript: false, whole: false };
    found = deleted(model, file, removed, terms, deletion).filter(({ strength }) => strength !== "loose");
  });
  return found;
}

/** Everything that says what the user asks about, with why Claude did or did not get it in the project. */
export async function answerWhy(workspace: Workspace, projectId: string, question: string) {
  const { model } = workspace;
  const project = getProject(model, projectId);
  const terms = termsOfQuestion(question);
  const own = findFolder(model, project.loadsFolderId);
  const present = findMatches(model, project, terms).map((match) =>
    match.strength === "sure" || match.verdict === "loads" ? markOpposite(match, question) : match,
  );
  const isStillHere = present.some((match) => isSure(match) && (match.folderId === own?.id || !match.folderId));
  const trashed = await trashMatches(workspace, terms);
  const removed = own && !isStillHere && !trashed.some(isSure) ? await editedOut(workspace, own, terms) : [];
  const ranked = rankMatches([...present, ...trashed, ...removed]);

  // Words that a fix would put in an entry, or copy, must not carry a secret there.
  const shown = ranked.slice(0, MATCHES_SHOWN).map(async (match) => ({
    ...match,
    excerpt: await maskSecrets(match.excerpt, match.written),
    written: await maskSecrets(match.written),
    rule: match.rule && (await maskSecrets(match.rule)),
    titleMarks: wordsMatched(match.title, terms),
    // An entry is moved in its own index, which is an agent's when Claude starts as one.
    indexVersion: findFolder(model, match.folderId)?.index?.version ?? null,
  }));
  return { matches: await Promise.all(shown), total: ranked.length };
}
