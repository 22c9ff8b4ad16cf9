import { currentFindings } from "@/lib/actions/audit/findings";
import type { Finding } from "@/lib/audit/finding";
import { ruleOf } from "@/lib/audit/groups";
import type { Workspace } from "@/lib/disk/workspace";
import { factsOf } from "@/lib/memory/index/facts";
import { findFolder } from "@/lib/memory/lookup";
import { INDEX_NAME, type Model } from "@/lib/memory/model";
import { rowKey } from "@/lib/server/browse/views";

/** What speaks against a row: how many findings, and the worst of them. */
export interface Doubts extends Pick<Finding, "rule" | "severity" | "message"> {
  count: number;
}

/** Null for a finding on a line of an index that states no fact. */
function keyOf(model: Model, { folderId, path, line = 0 }: Finding): string | null {
  if (!folderId || !path) return null;
  if (path !== INDEX_NAME) return rowKey(folderId, path);
  const index = findFolder(model, folderId)?.index;
  const fact = index && factsOf(index).find((one) => one.line <= line && line <= one.endLine);
  return fact ? rowKey(folderId, path, fact.line) : null;
}

export async function doubtsByRow(workspace: Workspace): Promise<Record<string, Doubts>> {
  const { model } = workspace;
  const doubts: Record<string, Doubts> = {};
  for (const finding of await currentFindings(workspace)) {
    const { rule, severity, message } = finding;
    const key = severity !== "info" && ruleOf(finding)?.inReview === "doubt" ? keyOf(model, finding) : null;
    if (!key) continue;
    // The findings come worst first.
    doubts[key] ??= { rule, severity, message, count: 0 };
    doubts[key].count++;
  }
  return doubts;
}
