import type { Finding, Severity } from "@/lib/audit/finding";
import { ruleOf } from "@/lib/audit/groups";
import type { Card } from "@/lib/memory/cards";
import { reachOf } from "@/lib/memory/index/reach";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import type { Standing } from "./due";

export interface Reason {
  /** `fact` is background that speaks neither for nor against. */
  tone: Severity | "fact";
  text: string;
  weight: number;
  finding?: Finding;
}

export interface Assessment {
  card: Card;
  /** The weightiest first. */
  reasons: Reason[];
  score: number;
  isDue: boolean;
}

const WEIGHTS: Record<Severity, number> = { error: 200, warning: 100, info: 10 };

const FORM_SHARE = 0.25;

const byFile = memoize((findings: Finding[]) => groupBy(findings, ({ file }) => file));

export function findingsOn({ file, lines }: Card, findings: Finding[]): Finding[] {
  // A finding about the whole index has a line too, but says nothing of the fact that stands there.
  const concerns = (finding: Finding) => {
    const { line = 0 } = finding;
    return !lines || (line >= lines.from && line <= lines.to && ruleOf(finding)?.inReview !== "whole-index");
  };
  return (byFile(findings).get(file.file) ?? []).filter(concerns);
}

function findingReasons(card: Card, findings: Finding[]) {
  return findingsOn(card, findings).map((finding) => {
    const { severity, message } = finding;
    const doubts = ruleOf(finding)?.inReview === "doubt";
    const weight = doubts ? Math.max(WEIGHTS[severity], 70) : WEIGHTS[severity] * FORM_SHARE;
    return { reason: { tone: severity, text: message, weight, finding }, doubts };
  });
}

function ageReason({ state, days, limit, isDue }: Standing): Reason {
  const ago = days ? `${plural(days, "day")} ago` : "today";
  if (state === "changed") return { tone: "info", text: "It has changed since you kept it.", weight: 50 };
  if (state === "undated" && days < limit) {
    return { tone: "fact", text: "Never reviewed, and it carries no date.", weight: 15 };
  }
  const last = state === "kept" ? `You kept it ${ago}` : `Last written ${ago}`;
  if (!isDue) return { tone: "fact", text: `${last}.`, weight: (10 * Math.min(days, limit)) / limit };
  // Age alone never outranks a doubt: it only nears 60.
  const weight = 60 - 40 / Math.max(1, days / limit);
  return { tone: "fact", text: `${last}. Memory like this is due after ${plural(limit, "day")}.`, weight };
}

function usageReasons(opened: number | null, { days }: Standing): Reason[] {
  if (opened) return [{ tone: "fact", text: `Claude opened it in ${plural(opened, "conversation")}.`, weight: 0 }];
  if (opened === null || days < 14) return [];
  return [{ tone: "fact", text: "No conversation on record opened it.", weight: 10 }];
}

function cutReasons({ folder, path, lines }: Card): Reason[] {
  const cutAt = folder.index?.load.cutAt ?? null;
  const isCut = cutAt !== null && (lines ? lines.from >= cutAt : reachOf(folder).get(path)?.reach === "past-cut");
  return isCut ? [{ tone: "warning", text: "It stands past the cut, where Claude stops reading.", weight: 20 }] : [];
}

/** Why a card deserves a look. A doubt makes it due early, unless the user has already answered for this content. */
export function assess(card: Card, standing: Standing, findings: Finding[], opened: number | null): Assessment {
  const found = findingReasons(card, findings);
  const reasons = [
    ...found.map(({ reason }) => reason),
    ageReason(standing),
    ...cutReasons(card),
    ...usageReasons(opened, standing),
  ];
  reasons.sort((a, b) => b.weight - a.weight);
  const isAnswered = standing.state === "kept" || standing.state === "snoozed";
  return {
    card,
    reasons,
    // Each further reason counts for less, so that many small ones do not bury a grave one.
    score: reasons.reduce((sum, { weight }, rank) => sum + weight / 2 ** rank, 0),
    isDue: standing.isDue || (!isAnswered && found.some(({ doubts }) => doubts)),
  };
}

/** The most suspicious first. What was put off last time comes last, so that the next batch is a new one. */
export function inReviewOrder(assessments: Assessment[], putOff: Set<string>): Assessment[] {
  const tier = ({ card, isDue }: Assessment) => (isDue ? Number(putOff.has(card.id)) : 2);
  return assessments.toSorted((a, b) => tier(a) - tier(b) || b.score - a.score);
}
