import * as z from "zod";
import { proposeFit } from "@/lib/server/checks/fit";
import { intent } from "@/lib/server/define";

export const intents = {
  fitIndex: intent(z.object({ folderId: z.string(), hold: z.array(z.number()) }), ({ folderId, hold }, dashboard) =>
    proposeFit(dashboard, folderId, hold),
  ),
};
