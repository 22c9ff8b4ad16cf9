// The decisions that errors and warnings lead to. They run in this order, and each takes the findings that it covers.
import { type Finding, fixableAmong, repairOf } from "@/lib/audit/finding";
import { ruleOf } from "@/lib/audit/groups";
import type { Model } from "@/lib/memory/model";
import { plural, shorten } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { type Decision, HARM, harmOf, hashOf, type Member, scopeName } from "./decision";
import type { OpenFindings } from "./open-findings";

type Members = Decision["members"];

const LEAST_BY_COMMIT = 2;

const where = (model: Model, scope: string) => (scope ? `${scopeName(model, scope)}: ` : "");
const whysOf = (findings: Finding[]) => [...new Set(findings.map(({ why }) => why))].slice(0, 2);
const worstOf = (members: Member[]) =>
  members.reduce<number>((worst, member) => Math.min(worst, harmOf(member)), HARM.none);

function byScope(
  open: OpenFindings,
  findings: Finding[],
  decide: (scope: string, own: Finding[]) => Omit<Decision, "id">,
): Decision[] {
  return [...groupBy(findings, (finding) => open.scopeOf(finding))].map(([scope, own]) => {
    const decision = decide(scope, own);
    return { ...decision, id: hashOf(decision.kind, scope) };
  });
}

/** One value may be written in several places. */
const secretsAmong = (findings: Finding[]) => new Set(findings.map(({ id, fixes }) => fixes[0]?.purges ?? id)).size;

export const secrets = (model: Model, open: OpenFindings): Decision[] =>
  byScope(
    open,
    open.take(({ rule }) => rule === "secret"),
    (scope, findings) => ({
      kind: "secret",
      title: `${where(model, scope)}${plural(secretsAmong(findings), "secret is", "secrets are")} written in memory. Redact?`,
      reasons: whysOf(findings),
      harm: HARM.secret,
      members: open.membersOf(findings) as Members,
      answers: ["redact"],
    }),
  );

/** Nothing else in a folder that does not load is worth asking about until it does. */
export const orphans = (open: OpenFindings): Decision[] =>
  open
    .take((finding) => ruleOf(finding)?.inReview === "lost")
    .flatMap((finding) => open.membersOf([finding]))
    .map((member) => ({
      id: hashOf("orphan", member.file),
      kind: "orphan",
      title: `The memory of ${member.title} no longer loads. Reconnect it?`,
      reasons: whysOf(member.findings),
      harm: HARM.lost,
      members: [member],
      answers: ["reconnect", "keep"],
    }));

export const superseded = (model: Model, open: OpenFindings): Decision[] =>
  byScope(
    open,
    open.take(({ rule }) => rule === "superseded"),
    (scope, findings) => {
      const members = open.membersOf(findings).map((member) => open.withTheRest(member)) as Members;
      return {
        kind: "superseded",
        title: `${where(model, scope)}${plural(members.length, "note has", "notes have")} been superseded. Archive?`,
        reasons: whysOf(findings),
        harm: worstOf(members),
        members,
        answers: ["archive", "keep", "delete"],
      };
    },
  );

function howFull(cut: number, nearlyFull: number): string {
  const indexes = (count: number) => (cut + nearlyFull > 1 ? plural(count, "index is", "indexes are") : "the index is");
  if (!cut) return `${indexes(nearlyFull)} nearly full`;
  const tooLong = `${indexes(cut)} too long to load whole`;
  return nearlyFull ? `${tooLong}, and ${plural(nearlyFull, "is", "are")} nearly full` : tooLong;
}

/** An index that is full, and with it the notes that are waiting for room in it. */
export function fits(model: Model, open: OpenFindings): Decision[] {
  const full = open.take(({ rule }) => rule === "index-overflow" || rule === "index-near-limit");
  const folderIds = new Set(full.map(({ folderId }) => folderId));
  const needsRoom = (finding: Finding) =>
    finding.rule === "opened-past-cut" || (finding.rule === "unindexed-note" && !repairOf(finding));
  const waiting = groupBy(
    open.take((finding) => folderIds.has(finding.folderId) && needsRoom(finding)),
    ({ folderId }) => folderId,
  );
  return byScope(open, full, (scope, findings) => {
    const members = open.membersOf(findings, { isWholeFile: true }).map((member) => {
      const more = waiting.get(member.folder?.id ?? null) ?? [];
      const title = `The index of ${member.folder?.name}`;
      return { ...member, title, askedAbout: member.findings, findings: [...member.findings, ...more] };
    }) as Members;
    const cut = findings.filter(({ rule }) => rule === "index-overflow").length;
    const isCut = cut > 0;
    return {
      kind: "fit",
      title: `${where(model, scope)}${howFull(cut, members.length - cut)}. Make room?`,
      reasons: [
        ...whysOf(findings).slice(0, 1),
        "Fitting moves the least needed lines into a few notes, word for word.",
      ],
      harm: isCut ? HARM.lost : HARM.alwaysLoads,
      members,
      answers: isCut ? ["fit"] : ["fit", "keep"],
    };
  });
}

export function repairs(model: Model, open: OpenFindings): Decision[] {
  const fixable = fixableAmong(open.peek(() => true));
  return byScope(
    open,
    open.take((finding) => fixable.has(finding)),
    (scope, findings) => {
      const members = open.membersOf(findings).map((member) => ({ ...member, isSuggestion: true })) as Members;
      const hidesMemory = findings.some(({ severity }) => severity === "error");
      return {
        kind: "repairs",
        title: `${where(model, scope)}${plural(findings.length, "fault")} can be repaired without losing a word. Repair?`,
        reasons: [...groupBy(findings, ({ rule }) => rule).values()].map(
          (same) => `${ruleOf(same[0])?.heading(same.length)}.`,
        ),
        harm: hidesMemory ? HARM.lost : worstOf(members),
        members,
        answers: ["repair", "keep"],
      };
    },
  );
}

/** The answers that apply each member's own fixes: to take out its dead links, or to update the paths that have moved. */
export const OWN_FIXES = {
  unlink: ({ findings }: Member) => findings.flatMap(({ fixes }) => fixes.filter(({ unlinks }) => unlinks)),
  update: ({ findings }: Member) => findings.flatMap(({ rule, fixes }) => (rule === "gone-path" ? fixes : [])),
};

/** Only what is a note, or a fact with a card, can be archived or deleted from here. */
function answersFor(members: Member[]): Decision["answers"] {
  const answers: Decision["answers"] = ["keep"];
  for (const answer of ["unlink", "update"] as const) {
    if (members.length > 1 && members.every((member) => OWN_FIXES[answer](member).length)) answers.push(answer);
  }
  if (members.some(({ card }) => card)) answers.push("archive", "delete");
  return answers;
}

/** Where one commit is the proof against several notes, they stand or fall together. */
export function staleByCommit(model: Model, open: OpenFindings): Decision[] {
  const proven = open.peek(({ evidence }) => !!evidence?.length);
  const groups = groupBy(proven, (finding) => `${open.scopeOf(finding)} ${finding.evidence?.[0]?.commit}`);
  return [...groups].flatMap(([key, findings]) => {
    const members = open.membersOf(findings);
    const [proof] = findings[0].evidence ?? [];
    if (members.length < LEAST_BY_COMMIT || !proof) return [];
    open.take((finding) => findings.includes(finding));
    return {
      id: hashOf("stale", key),
      kind: "stale",
      title: `${where(model, open.scopeOf(findings[0]))}commit ${proof.commit.slice(0, 7)} left ${plural(members.length, "memory", "memories")} out of date`,
      reasons: [`“${shorten(proof.subject, 100)}” removed or moved what they cite.`],
      harm: worstOf(members),
      members: members as Members,
      answers: answersFor(members),
    };
  });
}

/** All that is left, by project and rule. A note with several faults is asked about once, under its worst. */
export function doubts(model: Model, open: OpenFindings): Decision[] {
  const members = open.membersOf(open.take(() => true));
  const leadOf = ({ findings }: Member) => findings[0] as Finding;
  const groups = groupBy(members, (member) => `${leadOf(member).rule} ${open.scopeOf(leadOf(member))}`);
  return [...groups].map(([key, alike]) => {
    const lead = leadOf(alike[0]);
    const count = alike.flatMap(({ findings }) => findings).filter(({ rule }) => rule === lead.rule).length;
    return {
      id: hashOf(key),
      kind: lead.rule,
      title: `${where(model, open.scopeOf(lead))}${ruleOf(lead)?.heading(count)}`,
      reasons: [lead.why],
      harm: lead.severity === "error" && ruleOf(lead)?.inReview !== "doubt" ? HARM.lost : worstOf(alike),
      members: alike.sort((a, b) => harmOf(a) - harmOf(b)),
      answers: answersFor(alike),
    };
  });
}
