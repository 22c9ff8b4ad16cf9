import { outlinePage } from "@/lib/server/browse/sync";
import { guarded, whileStarting } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  GET: whileStarting(async ({ dashboard, outline }) => {
    const found = await outline;
    return found && outlinePage(dashboard, found);
  }),
});
