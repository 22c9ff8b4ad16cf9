import type { Finding } from "@/lib/audit/finding";
import { findFolder } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { groupBy } from "@/lib/memory/util/group-by";
import { type Member, memberOf, scopeOf } from "./decision";

/** The errors and warnings that no decision covers yet. Each is taken once, so it is asked once. */
export class OpenFindings {
  private readonly left: Set<Finding>;
  private readonly byFile: Map<string, Finding[]>;

  constructor(
    private readonly model: Model,
    findings: Finding[],
  ) {
    this.left = new Set(findings.filter(({ severity }) => severity !== "info"));
    this.byFile = groupBy(this.left, ({ file }) => file);
  }

  peek = (isWanted: (finding: Finding) => boolean) => [...this.left].filter(isWanted);

  take(isWanted: (finding: Finding) => boolean): Finding[] {
    return this.peek(isWanted).filter((finding) => this.left.delete(finding));
  }

  /** Gives a member whatever else was found in its note, or on its lines. */
  withTheRest(member: Member): Member {
    const { card, lines, file, findings } = member;
    const isOnIt = ({ line = 0 }: Finding) => (lines ? line >= lines.line && line <= lines.endLine : !!card);
    const more = (this.byFile.get(file) ?? []).filter((finding) => isOnIt(finding) && this.left.delete(finding));
    return { ...member, askedAbout: findings, findings: [...findings, ...more] };
  }

  /** One member for each thing that the findings are about. */
  membersOf(findings: Finding[], options?: { isWholeFile: boolean }): Member[] {
    const members = findings.map((finding) => memberOf(this.model, finding, options));
    return [...groupBy(members, ({ id }) => id).values()].map((same) => ({
      ...same[0],
      findings: same.flatMap((member) => member.findings),
    }));
  }

  scopeOf({ folderId, projectIds }: Finding): string {
    const folder = findFolder(this.model, folderId);
    return folder ? scopeOf(folder) : projectIds.length === 1 ? (projectIds[0] as string) : "";
  }
}
