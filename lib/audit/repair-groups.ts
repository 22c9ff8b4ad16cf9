import { findFolder, findProject } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { groupBy } from "@/lib/memory/util/group-by";
import { type Finding, repairOf } from "./finding";
import { ruleOf } from "./groups";

/** What the repair of each rule does, for someone who is about to agree to many. */
const EFFECTS: Record<string, string> = {
  "bad-frontmatter": "Mends the frontmatter, mostly by quoting a value.",
  "dead-link": "Points the link at the note's new name.",
  encoding: "Saves the file as UTF-8.",
  "index-overflow": "Moves lines into a few new notes, which the index points to.",
  "index-wrong-case": "Renames the file to MEMORY.md.",
  "unindexed-note": "Adds entries while the index has room to spare. Logs get none.",
};

/** A folder that several projects load stands alone. */
const ownerOf = ({ projectIds, folderId }: Finding) => (projectIds.length === 1 ? projectIds[0] : folderId) ?? "";

export const repairGroupOf = (finding: Finding) => `${ownerOf(finding)} ${finding.rule}`;

/** The findings that have a repair, by project and kind. In each project, what restructures an index comes last. */
export function groupRepairs(model: Model, findings: Finding[]) {
  const groups = [...groupBy(findings.filter(repairOf), repairGroupOf)].map(([key, alike]) => {
    const [first] = alike;
    const ownerId = ownerOf(first);
    return {
      key,
      ownerId,
      owner: (findProject(model, ownerId) ?? findFolder(model, ownerId))?.name ?? "All projects",
      heading: ruleOf(first)?.heading(alike.length) ?? first.rule,
      effect: EFFECTS[first.rule] ?? "",
      restructures: repairOf(first)?.action === "fit-index",
    };
  });
  return groups.sort((a, b) => a.owner.localeCompare(b.owner) || Number(a.restructures) - Number(b.restructures));
}
