import { join } from "node:path";
import { audit } from "@/lib/audit/audit";
import type { Finding } from "@/lib/audit/finding";
import { newFindings } from "@/lib/audit/new-findings";
import type { Surroundings } from "@/lib/audit/rule";
import { knownFile } from "@/lib/audit/shared/known-file";
import { pathIn } from "@/lib/changes/folder-file";
import { readBase } from "@/lib/disk/git/since/base-model";
import type { Branch } from "@/lib/disk/git/since/branch";
import type { Workspace } from "@/lib/disk/workspace";
import { type Citation, citedIn, isGone } from "@/lib/memory/citations";
import type { Folder, TextFile } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";

/** What is wrong in these folders, and in the projects' own files, that was not wrong where the branch began. */
export async function auditSince(
  workspace: Workspace,
  branch: Branch,
  folders: Folder[],
  surroundings: Surroundings,
): Promise<Finding[]> {
  const base = await readBase(workspace, branch, folders);
  const before = await audit(base.model, {
    ...surroundings,
    exists: (dir, path) => branch.basePaths.has(pathIn(branch.root, join(dir, path))) || surroundings.exists(dir, path),
    citations: () => null,
  });

  const citedThen = memoize(({ file }: TextFile) => {
    const text = knownFile(base.model, base.formerName(file))?.text ?? "";
    return new Set(citedIn(text).map((cited) => cited.text));
  });
  const wasGone = (file: TextFile, citation: Citation) => {
    if (!isGone(citation) && !citation.unexplained) return false;
    const [commit] = citation.commits;
    const wentSince = commit ? branch.commits.has(commit.id) : branch.basePaths.has(citation.path ?? "");
    return !wentSince && citedThen(file).has(citation.text);
  };
  /** A shallow clone lacks the commit that removed a file, but the base shows that the file was there. */
  const withBase = (citation: Citation): Citation => {
    const path = citation.text.replace(/^\.\/|\/$/g, "");
    const isDoubted = branch.isShallow && citation.kind === "path" && citation.state === "unseen";
    const isRemoved = isDoubted && branch.basePaths.has(path) && !surroundings.exists(branch.root, path);
    return isRemoved ? { ...citation, path, unexplained: true } : citation;
  };
  // A file has one finding for all that it cites, so what had gone before is left out of it.
  const citations = (file: TextFile) =>
    surroundings
      .citations(file)
      ?.map(withBase)
      .filter((one) => !wasGone(file, one)) ?? null;
  const model = { ...workspace.model, folders };
  const findings = await audit(model, { ...surroundings, citations });
  return newFindings({ model: base.model, findings: before }, { model, findings }, base.formerName);
}
