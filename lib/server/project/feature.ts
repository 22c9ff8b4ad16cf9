import * as z from "zod";
import { getFolder } from "@/lib/memory/lookup";
import { call } from "@/lib/server/define";

// Loaded on first use, to keep them off the start-up path.
const attention = () => import("./attention");
const views = () => import("./views");

const FOLDER = z.object({ folderId: z.string() });

export const calls = {
  projectHome: call(FOLDER, async ({ folderId }, { model }) => (await views()).homeView(getFolder(model, folderId))),
  linkMap: call(FOLDER, async ({ folderId }, { model }) => (await views()).mapView(getFolder(model, folderId))),
  faultCounts: call(z.object({}), async (_, { workspace }) => (await attention()).faultCounts(workspace)),
  waitingDecisions: call(z.object({}), async (_, { workspace }) => (await attention()).waitingDecisions(workspace)),
};
