import * as z from "zod";
import { backupDownload } from "@/lib/server/backup/downloads";
import { readValid } from "@/lib/server/http/body";
import { guarded, withDashboard } from "@/lib/server/http/route";

const BODY = z.object({ folderIds: z.array(z.string()).optional() });

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  POST: withDashboard(async (dashboard, { request }) =>
    backupDownload(dashboard, (await readValid(request, BODY)).folderIds),
  ),
});
