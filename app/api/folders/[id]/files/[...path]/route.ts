import * as z from "zod";
import { fileIn } from "@/lib/changes/folder-file";
import { deleteNotes } from "@/lib/changes/notes/delete-notes";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { saveFields, saveFile } from "@/lib/changes/save/save-file";
import { readFolderFile, textAndVersion } from "@/lib/disk/model/folder-text";
import { getFolder } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { parse } from "@/lib/server/define";
import { readValid } from "@/lib/server/http/body";
import { guarded, withDashboard } from "@/lib/server/http/route";

const field = z.string().optional();
const TEXT = z.object({ text: z.string(), version: z.string().nullable() });
const VERSION = z.object({ version: z.string() });
const FIELDS = VERSION.extend({
  name: field,
  description: field,
  type: field,
  rule: field,
  why: field,
  howToApply: field,
});

/** Makes one plan, applies it, and answers with the file as that plan left it. */
function writing<Schema extends z.ZodType>(
  schema: Schema,
  change: (plan: PlanBuilder, folder: Folder, path: string, body: z.output<Schema>) => string,
) {
  return withDashboard(async (dashboard, { request, param }) => {
    const body = await readValid(request, schema);
    const folder = getFolder(dashboard.model, param("id"));
    const path = param("path");
    const file = fileIn(folder, path);
    const plan = dashboard.workspace.plan((builder) => change(builder, folder, path, body));
    await dashboard.previews.submit({ plan, confirm: false });
    if (request.method === "DELETE") return {};
    const written = plan.steps.find((step) => step.file === file)?.write;
    return written ? textAndVersion(file, written.bytes) : readFolderFile(folder, path);
  });
}

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  GET: withDashboard(({ model }, { param }) => readFolderFile(getFolder(model, param("id")), param("path"))),
  PUT: writing(TEXT, (plan, folder, path, { text, version }) => saveFile(plan, folder, path, text, version)),
  PATCH: writing(FIELDS.loose(), (plan, folder, path, { version, ...fields }) => {
    const summary = saveFields(plan, folder, path, fields, version);
    // A misspelt field must not pass for a save.
    parse(FIELDS.strict(), { version, ...fields });
    return summary;
  }),
  DELETE: writing(VERSION, (plan, folder, path, { version }) => {
    plan.expect(fileIn(folder, path), version);
    return deleteNotes(plan, folder, [path]);
  }),
});
