import * as z from "zod";
import { exportDownload } from "@/lib/server/backup/downloads";
import { readValid } from "@/lib/server/http/body";
import { guarded, withDashboard } from "@/lib/server/http/route";

const BODY = z.object({ folderId: z.string().optional() });

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  POST: withDashboard(async (dashboard, { request }) =>
    exportDownload(dashboard, (await readValid(request, BODY)).folderId),
  ),
});
