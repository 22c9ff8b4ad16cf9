import * as z from "zod";
import { refuseIfReadOnly } from "@/lib/disk/environment";
import { intentNamed } from "@/lib/server/features";
import { readValid } from "@/lib/server/http/body";
import { guarded, withDashboard } from "@/lib/server/http/route";

const BODY = z.object({ input: z.unknown(), confirm: z.boolean().optional() });

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  POST: withDashboard(async (dashboard, { request, param }) => {
    refuseIfReadOnly(dashboard.env);
    const { input, confirm } = await readValid(request, BODY);
    const propose = intentNamed(param("name"));
    const proposal = await dashboard.events.during("Working out the change", () => propose(input, dashboard));
    return dashboard.previews.submit(proposal, confirm);
  }),
});
