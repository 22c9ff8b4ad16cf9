import { currentFindings } from "@/lib/server/checks/findings";
import { findingsJson } from "@/lib/server/checks/findings-json";
import { guarded, withDashboard } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  GET: withDashboard(async (dashboard) => findingsJson(await currentFindings(dashboard))),
});
