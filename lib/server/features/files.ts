import * as z from "zod";
import { planUndo } from "@/lib/actions/undo";
import { deleteNotes, deleteSelection } from "@/lib/changes/delete-notes";
import { fileIn, refuseIfUnportable } from "@/lib/changes/folder-file";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { saveFields, saveFile } from "@/lib/changes/save-file";
import { readFolderFile, textAndVersion } from "@/lib/disk/folder-text";
import { getFolder } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { intent, parse, planned, type Route, type RouteRequest } from "@/lib/server/define";

const FILE = /^\/api\/folders\/([^/]+)\/files\/(.+)$/;
const field = z.string().optional();
const PUT = z.object({ text: z.string(), version: z.string().nullable() });
const PATCH = z.looseObject({
  version: z.string(),
  name: field,
  description: field,
  type: field,
  rule: field,
  why: field,
  howToApply: field,
});
const DELETE = z.object({ version: z.string() });

/** A route that makes one plan, applies it, and answers with the file as that plan left it. */
function writing<Schema extends z.ZodType>(
  method: Route["method"],
  schema: Schema,
  change: (plan: PlanBuilder, folder: Folder, path: string, body: z.output<Schema>) => string,
): Route {
  const run = async ({ dashboard, params: [id = "", path = ""], json }: RouteRequest) => {
    const body = parse(schema, await json());
    const folder = getFolder(dashboard.model, id);
    const file = fileIn(folder, path);
    const plan = dashboard.workspace.plan((builder) => change(builder, folder, path, body));
    await dashboard.proposals.submit({ plan, confirm: false });
    if (method === "DELETE") return {};
    const written = plan.steps.find((step) => step.file === file)?.write;
    return written ? textAndVersion(file, written.bytes) : readFolderFile(folder, path);
  };
  return { method, path: FILE, run };
}

export const routes: Route[] = [
  {
    method: "GET",
    path: FILE,
    run: ({ dashboard, params: [id = "", path = ""] }) => readFolderFile(getFolder(dashboard.model, id), path),
  },
  writing("PUT", PUT, (plan, folder, path, { text, version }) => {
    if (version === null) refuseIfUnportable(path);
    return saveFile(plan, folder, path, text, version);
  }),
  writing("PATCH", PATCH, (plan, folder, path, { version, ...fields }) => {
    const summary = saveFields(plan, folder, path, fields, version);
    // A misspelt field must not pass for a save.
    parse(PATCH.strict(), { version, ...fields });
    return summary;
  }),
  writing("DELETE", DELETE, (plan, folder, path, { version }) => {
    plan.expect(fileIn(folder, path), version);
    return deleteNotes(plan, folder, [path]);
  }),
];

/** Notes as the user saw them; a `version` that is given must still be on disk. */
export const NOTES = z
  .array(z.object({ folderId: z.string(), path: z.string(), version: z.string().optional() }))
  .min(1);

export const intents = {
  undo: intent(z.object({ changeId: z.string() }), ({ changeId }, { workspace }) => ({
    plan: planUndo(workspace, changeId),
  })),
  deleteNotes: planned(z.object({ notes: NOTES }), (plan, { notes }) => deleteSelection(plan, notes)),
};
