import * as z from "zod";
import { intent } from "@/lib/server/define";

// The plans stay off the start-up path.
const proposals = () => import("@/lib/actions/archive");

const folderId = z.string();
const line = z.number().int().min(1);
const NOTES = z.array(z.object({ folderId, path: z.string(), version: z.string().optional() }));
const LINES = z.array(z.object({ folderId, line, endLine: line, title: z.string() }));

export const intents = {
  archive: intent(z.object({ notes: NOTES, lines: LINES.default([]) }), async ({ notes, lines }, { workspace }) =>
    (await proposals()).proposeArchive(workspace, notes, lines),
  ),
  unarchive: intent(z.object({ notes: NOTES.min(1) }), async ({ notes }, { workspace }) =>
    (await proposals()).proposeUnarchive(workspace, notes),
  ),
};
