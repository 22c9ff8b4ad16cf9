import { pastOf } from "@/lib/actions/editor/past";
import type { Surroundings } from "@/lib/audit/rule";
import { usageOf } from "@/lib/disk/transcripts/usage";
import type { Workspace } from "@/lib/disk/workspace";
import { toLf } from "@/lib/memory/text/text";

/** What history and the transcripts tell the checks. */
export const fromThePast = (workspace: Workspace): Pick<Surroundings, "pastTexts" | "failedReads"> => ({
  *pastTexts({ realFile }) {
    for (const { bytes } of pastOf(workspace)(realFile)) yield toLf(Buffer.from(bytes).toString());
  },
  failedReads: (folder) => usageOf(workspace)?.failedIn(folder) ?? [],
});
