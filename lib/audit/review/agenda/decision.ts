import { createHash } from "node:crypto";
import type { Finding } from "@/lib/audit/finding";
import { ruleOf } from "@/lib/audit/groups";
import type { DueDays } from "@/lib/audit/review/due";
import type { Surroundings } from "@/lib/audit/rule";
import type { Verdict } from "@/lib/audit/verify/verdict";
import { type Card, cardAt, versionOf } from "@/lib/memory/cards";
import { reachOf } from "@/lib/memory/index/reach";
import type { LineRange } from "@/lib/memory/index/remove";
import { findFolder, findProject } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Model } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { namesApart } from "@/lib/memory/project/names";
import { memoize } from "@/lib/memory/util/memoize";

export type Answer =
  | "redact"
  | "reconnect"
  | "archive"
  | "repair"
  | "unlink"
  | "update"
  | "fit"
  | "move"
  | "promote"
  | "keep"
  | "delete"
  | "accept"
  | "reject";

/** The order of the agenda. */
export const HARM = { secret: 0, lost: 1, alwaysLoads: 2, opened: 3, outOfReach: 4, none: 5 } as const;

/** One of the alike things in a decision: a note, some lines of an index, or a whole file or folder. */
export interface Member {
  id: string;
  title: string;
  file: string;
  folder?: Folder;
  card?: Card;
  /** Set for a part of an index. */
  lines?: LineRange;
  /** The errors and warnings that an answer for it settles. */
  findings: Finding[];
  /** Those of them that it is here for, if the rest only go along when it is archived or fitted. Keep answers no others. */
  askedAbout?: Finding[];
  /** Why it is here, where no finding says so. */
  remark?: string;
  /** For a misfiled note: the folder that it belongs in. */
  belongsIn?: Folder;
  /** What Claude has against it. */
  verdict?: Verdict;
  /** The review mark that says the user has turned this suggestion down, or has used up one of the month's turns. */
  markKey?: string;
  /** It is here for its place, kind or form, so keeping it says nothing of whether it is true. */
  isSuggestion?: boolean;
}

export interface Decision {
  /** The same for as long as its kind and subject are. */
  id: string;
  kind: string;
  title: string;
  reasons: string[];
  harm: number;
  members: [Member, ...Member[]];
  /** The first is the one that we suggest. */
  answers: [Answer, ...Answer[]];
}

export interface AgendaInput {
  model: Model;
  surroundings: Surroundings;
  marks: Record<string, { at: number; until?: number }>;
  dueDays: DueDays;
}

export const hashOf = (...parts: string[]) => createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 24);

/** A folder is reviewed with its project; one that has none, or has several, stands alone. */
export const scopeOf = ({ id, projectId, alsoUsedBy }: Folder) => (projectId && !alsoUsedBy.length ? projectId : id);
const namesOf = memoize((projects: Model["projects"]) => namesApart(projects));
export const scopeName = (model: Model, scope: string) =>
  namesOf(model.projects).get(scope) ?? (findProject(model, scope) ?? findFolder(model, scope))?.name;

export function cardMember(card: Card, findings: Finding[] = []): Member {
  const { id, title, file, folder, lines } = card;
  return {
    id,
    title,
    file: file.file,
    folder,
    card,
    findings,
    lines: lines ? { line: lines.from, endLine: lines.to } : undefined,
  };
}

/** What must still hold when an answer arrives. Lines of an index are named by their text already. */
export const versionOfMember = ({ card, id }: Member) => (card ? versionOf(card) : id);

/** What a finding is about: its card, else its line or file. */
export function memberOf(model: Model, finding: Finding, { isWholeFile = false } = {}): Member {
  const { file, line, path, folderId } = finding;
  const folder = findFolder(model, folderId);
  const isOnItsLine = !isWholeFile && ruleOf(finding)?.inReview !== "whole-index";
  const card = folder && path && isOnItsLine ? cardAt(folder, path, line) : undefined;
  if (card) return cardMember(card, [finding]);
  const title = folder && !path ? folder.name : (path ?? baseName(file));
  const at = isWholeFile ? undefined : line;
  return {
    id: at ? `finding:${finding.id}` : `file:${file}`,
    title: at ? `${title}, line ${at}` : title,
    file,
    folder,
    findings: [finding],
  };
}

/** How much it matters that this is wrong. A finding outside every folder is in an instruction file or a setting. */
export function harmOf({ card, folder, findings }: Member): number {
  const path = card?.path ?? findings[0]?.path;
  if (!folder || !path || path === INDEX_NAME) return HARM.alwaysLoads;
  const reach = reachOf(folder).get(path)?.reach;
  return reach === "loads" || reach === "via-note" ? HARM.opened : HARM.outOfReach;
}
