import { guarded, withDashboard } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  POST: withDashboard(({ previews }, { param }) => previews.apply(param("planId"))),
});
