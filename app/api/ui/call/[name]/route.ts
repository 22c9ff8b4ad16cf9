import { refuseIfReadOnly } from "@/lib/disk/environment";
import { callNamed } from "@/lib/server/features";
import { readJson } from "@/lib/server/http/body";
import { guarded, withDashboard } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  POST: withDashboard(async (dashboard, { request, param }) => {
    const { writes, run } = callNamed(param("name"));
    if (writes) refuseIfReadOnly(dashboard.env);
    const input = await readJson(request);
    const output = await dashboard.events.during("Working", () => run(input, dashboard));
    if (writes) dashboard.events.changed();
    return output;
  }),
});
