import { currentFindings, gatherAndAuditAhead } from "@/lib/actions/audit/findings";
import { findingsJson } from "@/lib/actions/public-json";
import { dateByCommits } from "@/lib/disk/git/dates";
import { guarded, withDashboard } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  GET: withDashboard(async ({ workspace }) => {
    await dateByCommits(workspace);
    await gatherAndAuditAhead(workspace);
    return findingsJson(await currentFindings(workspace));
  }),
});
