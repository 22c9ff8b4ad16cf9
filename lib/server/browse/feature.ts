import * as z from "zod";
import { findSecrets, maskerFor, secretsOf, valuesOf } from "@/lib/audit/secrets/secrets";
import { knownFile } from "@/lib/audit/shared/known-file";
import { getFolder, instructionFiles } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { type SearchHit, search } from "@/lib/memory/search/search";
import { call } from "@/lib/server/define";
import { contextDetail } from "./context";
import { folderDetail, instructionDetail, noteDetail } from "./details";
import { openKnownFile, trustPath } from "./named-paths";
import { syncPage } from "./sync";

/** For the palette, which leaves out those that it has found by name. */
const HITS_SHOWN = 40;

async function withoutSecrets(model: Model, hit: SearchHit): Promise<SearchHit> {
  const source = knownFile(model, hit.file);
  const mask = maskerFor(source ? await secretsOf(source) : []);
  return { ...hit, title: mask(hit.title), excerpt: mask(hit.excerpt) };
}

export const calls = {
  sync: call(z.object({ cursor: z.string().nullable(), rescan: z.boolean() }), ({ cursor, rescan }, dashboard) =>
    syncPage(dashboard, cursor, rescan),
  ),
  folder: call(z.object({ folderId: z.string() }), ({ folderId }, { model }) =>
    folderDetail(getFolder(model, folderId)),
  ),
  note: call(z.object({ folderId: z.string(), path: z.string() }), ({ folderId, path }, { model }) =>
    noteDetail(getFolder(model, folderId), path),
  ),
  context: call(
    z.object({ projectId: z.string(), folderId: z.string().optional(), dir: z.string().nullish() }),
    async (asked, { workspace }) => {
      const context = contextDetail(workspace, asked);
      const secrets = await findSecrets(context.memories.map(({ text }) => text).join("\n"));
      return { ...context, secrets: valuesOf(secrets) };
    },
  ),
  instruction: call(z.object({ file: z.string() }), ({ file }, { model }) => instructionDetail(model, file)),
  instructionPaths: call(z.object({}), (_, { model }) => [...instructionFiles(model).keys()]),
  search: call(z.object({ query: z.string().max(1000) }), async ({ query }, { model }) => {
    const found = search(model, query, { limit: HITS_SHOWN });
    return { ...found, hits: await Promise.all(found.hits.map((hit) => withoutSecrets(model, hit))) };
  }),
  openInEditor: call(z.object({ file: z.string() }), ({ file }, { model, env }) => openKnownFile(model, file, env)),
  trust: call(z.object({ path: z.string() }), ({ path }, { workspace }) => trustPath(workspace, path), {
    writes: true,
  }),
};
