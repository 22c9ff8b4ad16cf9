import { diffWordsWithSpace } from "diff";
import { allFindings, currentFindings } from "@/lib/actions/audit/findings";
import { promptToCopy } from "@/lib/actions/verify/prompt-to-copy";
import { type Finding, repairOf } from "@/lib/audit/finding";
import { groupFindings, ruleOf } from "@/lib/audit/groups";
import { inScope, type Scope } from "@/lib/audit/scope";
import { maskSecrets } from "@/lib/audit/secrets/secrets";
import { knownFile } from "@/lib/audit/shared/known-file";
import { mayBeOlder, writtenMsOf } from "@/lib/audit/shared/sources";
import { subjectsOf } from "@/lib/audit/verify/prompt";
import { UserError } from "@/lib/memory/errors";
import { filesOf, getFolder } from "@/lib/memory/lookup";
import { INDEX_NAME, type Model, type Note, type TextFile } from "@/lib/memory/model";
import { blocksIn } from "@/lib/memory/similarity/statements";
import { lineAt } from "@/lib/memory/text/text";
import { shorten } from "@/lib/memory/text/words";
import type { Dashboard } from "@/lib/server/dashboard";

const FOLDERS_NAMED = 3;
const MOST_COMPARED = 20_000;
const LINES_AROUND = 6;
const MOST_DOUBTS = 40;

export async function findingView(model: Model, finding: Finding) {
  const { fixes, other, projectIds: _, ...facts } = finding;
  return {
    ...facts,
    isPair: other !== undefined,
    /** False for a settings file or a directory, which have no page. */
    isReadable: knownFile(model, finding.file) !== undefined,
    fixes: fixes.map(({ action, label, keeps, purges }) => ({ action, label, keeps, purges: purges !== undefined })),
    absentPath: fixes.find(({ unlinks }) => unlinks)?.unlinks,
    prompt: ruleOf(finding)?.question ? await promptToCopy(model, { subjects: subjectsOf([finding]) }) : null,
  };
}
export type FindingView = Awaited<ReturnType<typeof findingView>>;

export const findingViews = (model: Model, findings: Finding[]) =>
  Promise.all(findings.map((finding) => findingView(model, finding)));

/** A row for each kind of finding. Only the group `open` comes with more than its first, and no more than `limit`. */
function groupViews(model: Model, findings: Finding[], open: string | null, limit: number) {
  const views = groupFindings(findings).map(async ({ findings: alike, ...group }) => {
    const folderIds = [...new Set(alike.flatMap(({ folderId }) => folderId ?? []))];
    return {
      ...group,
      count: alike.length,
      repairable: alike.filter(repairOf).length,
      folderIds: folderIds.slice(0, FOLDERS_NAMED),
      folderCount: folderIds.length,
      findings: await findingViews(model, alike.slice(0, group.key === open ? limit : 1)),
    };
  });
  return Promise.all(views);
}
export type GroupView = Awaited<ReturnType<typeof groupViews>>[number];

/** A line with the rest of its paragraph or item, and `around` more lines each way. With no line, the whole text. */
function excerptAt(text: string, line: number | undefined, around: number): string {
  if (!line) return shorten(text, MOST_COMPARED);
  const block = blocksIn(text).findLast((one) => one.line <= line);
  const last = Math.max(line, block ? lineAt(text, block.end) : 0);
  const lines = text.split("\n").slice(Math.max(0, line - 1 - around), last + around);
  return shorten(lines.join("\n"), MOST_COMPARED);
}

/** Null for an instruction file. */
function placeOf({ folders }: Model, source: TextFile) {
  const folder = folders.find((one) => filesOf(one).includes(source));
  return folder ? { folderId: folder.id, path: (source as Partial<Note>).path ?? INDEX_NAME } : null;
}

/** Both halves of a pair, each in parts that say whether the other has them too. */
export async function pairView(model: Model, { file, line, other, fixes }: Finding) {
  const first = knownFile(model, other?.file ?? "");
  const second = knownFile(model, file);
  if (!first || !second) throw new UserError("not-found", "One of the two files is no longer here.");
  const isOfLines = line !== undefined && other?.line !== undefined;
  const around = isOfLines ? 0 : LINES_AROUND;
  const left = excerptAt(await maskSecrets(first.text), other?.line, around);
  const right = excerptAt(await maskSecrets(second.text), isOfLines ? line : undefined, around);
  const changes = diffWordsWithSpace(left, right, { timeout: 500 });
  const side = (source: TextFile, text: string, at: number | undefined, skip: "added" | "removed") => ({
    file: source.file,
    line: at,
    place: placeOf(model, source),
    writtenMs: writtenMsOf(source),
    mayBeOlder: mayBeOlder(source),
    labels: fixes
      .filter(({ keeps = file }) => keeps === source.file)
      .filter(({ keepsLine }) => first !== second || keepsLine === at)
      .map(({ label }) => label),
    parts: changes
      ?.filter((change) => !change[skip])
      .map(({ value, added, removed }) => ({ text: value, differs: added || removed })) ?? [{ text, differs: false }],
  });
  return [side(first, left, other?.line, "added"), side(second, right, line, "removed")];
}

interface Listing {
  scope: Scope;
  dismissed: boolean;
  /** The key of the group that is unfolded. */
  open: string | null;
  limit: number;
}

export async function findingsView(dashboard: Dashboard, listing: Listing) {
  const { scope, dismissed: wantsDismissed, open: openGroup, limit } = listing;
  const all = await allFindings(dashboard.workspace);
  const open = all.open.filter(inScope(scope));
  const dismissed = all.dismissed.filter(inScope(scope));
  const showsDismissed = wantsDismissed && dismissed.length > 0;
  return {
    groups: await groupViews(dashboard.model, showsDismissed ? dismissed : open, openGroup, limit),
    showsDismissed,
    dismissed: dismissed.length,
    repairable: open.filter(repairOf).length,
  };
}

export async function folderPrompt(dashboard: Dashboard, scope: Scope & { folderId: string }) {
  const doubts = (await currentFindings(dashboard.workspace))
    .filter(inScope(scope))
    .filter((finding) => !repairOf(finding));
  const { model } = dashboard;
  const subjects = subjectsOf(doubts.slice(0, MOST_DOUBTS));
  return promptToCopy(model, { subjects, folder: getFolder(model, scope.folderId).path });
}
