import type { Commit } from "@/lib/memory/citations";
import { shorten } from "@/lib/memory/text/words";
import { append } from "@/lib/memory/util/group-by";
import type { Checkout } from "./checkout";

const MOST_COMMITS = 20_000;
const LONGEST_SUBJECT = 200;

export interface PastCommit extends Commit {
  /** 0 for the newest. A commit always comes before its parents. */
  position: number;
  /** When it reached this branch: a merge may bring it long after it was made. */
  landedMs: number;
  parents: string[];
}

export interface PathChange {
  commit: PastCommit;
  path: string;
  isDeletion: boolean;
}

export interface Timeline {
  commits: Map<string, PastCommit>;
  /** By path, newest first. */
  changes: Map<string, PathChange[]>;
}

/** Whether a commit came after the citation was written. */
export type IsLater = (commit: PastCommit) => boolean;

function markLandings(commits: Map<string, PastCommit>, head: string): void {
  const mainLine: PastCommit[] = [];
  for (let commit = commits.get(head); commit; commit = commits.get(commit.parents[0] ?? "")) mainLine.push(commit);
  const landed = new Set<PastCommit>();
  for (const merge of mainLine.reverse()) {
    const brought = [merge];
    for (const commit of brought) {
      if (landed.has(commit)) continue;
      landed.add(commit);
      commit.landedMs = Math.max(commit.dateMs, merge.dateMs);
      brought.push(...commit.parents.flatMap((id) => commits.get(id) ?? []));
    }
  }
}

/** Which commits touched which paths. It reads no file's content, so a partial clone can answer. */
export async function readTimeline(checkout: Checkout): Promise<Timeline> {
  const format = "--format=%x00%x00%H %ct %P%x00%s";
  const flags = ["-z", "--name-status", "--no-renames", "--date-order", `--max-count=${MOST_COMMITS}`];
  const { text, isWhole } = await checkout.ask(["log", format, ...flags, checkout.head, "--"]);
  const records = text.split(/\0\0(?=[\da-f]{40,64} \d)/).slice(1, isWhole ? undefined : -1);
  if (records.length === MOST_COMMITS) checkout.limit ??= "too-large";
  const timeline: Timeline = { commits: new Map(), changes: new Map() };
  for (const [position, record] of records.entries()) {
    const [header = "", subject = "", ...fields] = record.split("\0");
    const [id = "", seconds, ...parents] = header.trim().split(" ");
    const dateMs = Number(seconds) * 1000;
    const commit = { id, dateMs, subject: shorten(subject, LONGEST_SUBJECT), position, landedMs: dateMs, parents };
    timeline.commits.set(id, commit);
    for (let at = 0; at + 1 < fields.length; at += 2) {
      const path = fields[at + 1] ?? "";
      append(timeline.changes, path, { commit, path, isDeletion: fields[at]?.trim() === "D" });
    }
  }
  markLandings(timeline.commits, checkout.head);
  return timeline;
}

interface DiffLine {
  commit: PastCommit;
  path: string;
  isRemoved: boolean;
  /** One character for each byte. */
  text: string;
}

const PATCH = ["-p", "-U0", "--no-renames", "--src-prefix=a/", "--dst-prefix=b/", "--format=commit %H"];

/** Goes through the lines that these commits added and removed, in the order given. False if it was cut short. */
export async function readDiffs(
  checkout: Checkout,
  commits: PastCommit[],
  pathspecs: string[],
  onLine: (line: DiffLine) => void,
): Promise<boolean> {
  if (!commits.length) return true;
  const byId = new Map(commits.map((commit) => [commit.id, commit]));
  let commit: PastCommit | undefined;
  let path = "";
  let isInHunk = false;
  const onLines = (lines: string) => {
    for (const line of lines.split("\n")) {
      const mark = line.charAt(0);
      if (mark === "+" || mark === "-") {
        if (isInHunk && commit) onLine({ commit, path, isRemoved: mark === "-", text: line.slice(1) });
        else if (line.charAt(5) === "/") path = Buffer.from(line.slice(6), "latin1").toString().replace(/\t$/, "");
      } else if (mark === "@") isInHunk = true;
      else if (mark === "c") commit = byId.get(line.slice("commit ".length));
      else if (mark === "d") {
        isInHunk = false;
        path = "";
      }
    }
  };
  const input = `${[...byId.keys()].join("\n")}\n`;
  const command = ["--no-walk=unsorted", "--stdin", ...PATCH, "--", ...pathspecs];
  return (await checkout.ask(["log", ...command], { input, onLines })).isWhole;
}

const COMMITS_SHOWN = 5;

export const plainCommit = ({ id, dateMs, subject }: Commit): Commit => ({ id, dateMs, subject });

/** The fate of something that is still there, given the commits that touched it since. */
export function stillThere(since: PastCommit[]) {
  const commits = [...new Set(since)].sort((a, b) => a.position - b.position);
  if (!commits.length) return { state: "present" as const, commits: [] };
  return {
    state: "changed" as const,
    changes: commits.length,
    commits: commits.slice(0, COMMITS_SHOWN).map(plainCommit),
  };
}
