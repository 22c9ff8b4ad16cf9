import type { GroupView } from "@/lib/server/audit/views";
import { FindingActions } from "./finding-actions";
import { useFindings } from "./use-findings";

const FOLDED = { show: null, group: null, set() {} };

export const isUnindexed = ({ findings }: GroupView) => findings[0]?.rule === "unindexed-note";

/** The fix for a note that nothing points to, for beside the sentence that says so. */
export function UnindexedActions({ folderId, file }: { folderId: string; file: string }) {
  const finding = useFindings({ folderId, file }, FOLDED).data?.groups.find(isUnindexed)?.findings[0];
  return (
    finding?.file === file && (
      <div className="-my-1 ms-auto shrink-0">
        <FindingActions finding={finding} dismissed={false} href={null} />
      </div>
    )
  );
}
