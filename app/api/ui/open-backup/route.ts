import { BACKUP_LIMITS } from "@/lib/disk/backup/limits";
import { openBackup } from "@/lib/server/backup/restoring";
import { readBody } from "@/lib/server/http/body";
import { guarded, withDashboard } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  POST: withDashboard(async (dashboard, { request }) => {
    const zip = await readBody(request, BACKUP_LIMITS.bytes);
    return openBackup(dashboard, zip, new URL(request.url).searchParams.get("name") ?? "This file");
  }),
});
