import { foldersJson } from "@/lib/actions/public-json";
import { dateByCommits } from "@/lib/disk/git/dates";
import { guarded, withDashboard } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  GET: withDashboard(async ({ workspace }) => {
    await dateByCommits(workspace);
    return foldersJson(workspace.model);
  }),
});
