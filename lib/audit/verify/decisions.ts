import {
  type AgendaInput,
  cardMember,
  type Decision,
  harmOf,
  hashOf,
  type Member,
} from "@/lib/audit/review/agenda/decision";
import type { OpenFindings } from "@/lib/audit/review/agenda/open-findings";
import { shorten } from "@/lib/memory/text/words";
import { currentVerdicts, isAgainst, isDoubt, type Verdict, type Verdicts } from "./verdict";

export const decisionIdOf = (file: string) => hashOf("verdict", file);

/** The key of the review mark which says that the user turned this verdict down. */
export const rejectionKeyOf = ({ version, at }: Verdict) => hashOf("verdict", version, String(at));

/** One for each verdict against a note. Our own doubts about that note wait until it is answered. */
export function verdictDecisions({ model, marks }: AgendaInput, verdicts: Verdicts, open: OpenFindings): Decision[] {
  return currentVerdicts(model.folders, verdicts)
    .filter(({ verdict }) => isAgainst(verdict) && !marks[rejectionKeyOf(verdict)])
    .map(({ folder, source: { file, version }, card, verdict }) => {
      const findings = open.take((finding) => finding.file === file && isDoubt(finding));
      const index = { id: `file:${file}:${version}`, title: "The index", file, folder, findings };
      const member: Member = { ...(card ? cardMember(card, findings) : index), verdict };
      const subject = card ? `“${shorten(card.title, 60)}”` : "the index";
      const fault = verdict.verdict === "outdated" ? "is outdated" : "contradicts other memory";
      const answers: Decision["answers"] = verdict.text ? ["accept", "reject"] : ["reject"];
      return {
        id: decisionIdOf(file),
        kind: "verdict",
        title: `${folder.name}: Claude says that ${subject} ${fault}`,
        reasons: [verdict.reason],
        harm: harmOf(member),
        members: [member],
        answers: card ? [...answers, "archive"] : answers,
      };
    });
}
