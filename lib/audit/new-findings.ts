// Tells the findings that a change brought from those that were there before it.
import { basename } from "node:path";
import type { Model, TextFile } from "@/lib/memory/model";
import { groupBy } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import { type Finding, SEVERITIES } from "./finding";
import { knownFile } from "./shared/known-file";

interface Audited {
  model: Model;
  findings: Finding[];
}

/** A count, a size or a line number, but no part of a name such as `story-12.md`. */
const FIGURE = /(?<![\w./-])\d[\d,]*(?![\w/-]|\.\w)/g;

const linesOf = memoize(({ text }: TextFile) => text.split("\n"));

/** Ways to know a finding again, surest first. None goes by its line's number, and none by a file's new name. */
function marksOf(model: Model, finding: Finding, formerName: (file: string) => string): string[] {
  const { id, rule, file, line, other, fixes } = finding;
  const sideOf = (side: { file: string; line?: number }) => {
    const source = side.line && knownFile(model, side.file);
    return `${formerName(side.file)}\0${source ? linesOf(source)[(side.line ?? 1) - 1]?.trim() : ""}`;
  };
  // Another key in an old key's place is a new leak.
  if (rule === "secret") return [`${rule}\0${formerName(file)}\0${fixes[0]?.purges}`];
  // An index that was brought back under its limit may still be near it.
  if (rule === "index-overflow" || rule === "index-near-limit") return [`index size\0${file}`];
  // Which of a pair is reported depends on which is newer.
  if (other) return [[rule, ...[sideOf(finding), sideOf(other)].sort()].join("\0"), id];
  const words = finding.message.replaceAll(basename(file), basename(formerName(file))).replace(FIGURE, "");
  return [`${rule}\0${sideOf({ file, line })}\0${words}`, id, `${rule}\0${formerName(file)}\0${words}`];
}

const MOST_MARKS = 3;
const isWorse = (a: Finding, b: Finding) => SEVERITIES.indexOf(a.severity) < SEVERITIES.indexOf(b.severity);

/** Each earlier finding accounts for one of today's at most, and for none that has become more severe. */
export function newFindings(before: Audited, now: Audited, formerName: (file: string) => string): Finding[] {
  const earlier = new Map(before.findings.map((finding) => [finding, marksOf(before.model, finding, (file) => file)]));
  const fresh = new Map(now.findings.map((finding) => [finding, marksOf(now.model, finding, formerName)]));
  for (let way = 0; way < MOST_MARKS; way++) {
    const byMark = groupBy([...earlier.keys()], (finding) => earlier.get(finding)?.[way]);
    for (const [finding, { [way]: mark }] of fresh) {
      const same = mark && byMark.get(mark)?.find((old) => earlier.has(old) && !isWorse(finding, old));
      if (!same) continue;
      earlier.delete(same);
      fresh.delete(finding);
    }
  }
  return [...fresh.keys()];
}
