import * as z from "zod";
import { openInEditor } from "@/lib/disk/open-in-editor";
import { TRUSTED } from "@/lib/disk/trust";
import { UserError } from "@/lib/memory/errors";
import { filesOf, getFolder, getProject, instructionFiles } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { search } from "@/lib/memory/search";
import { contextDetail, folderDetail, instructionDetail, noteDetail } from "@/lib/server/browse/details";
import { call, type Route } from "@/lib/server/define";
import { foldersJson, searchJson } from "@/lib/server/public-json";

const HITS_SHOWN = 100;

const knownFiles = (model: Model) => [...model.folders.flatMap(filesOf), ...instructionFiles(model).values()];

export const calls = {
  sync: call(z.object({ cursor: z.string().nullable(), rescan: z.boolean() }), ({ cursor, rescan }, dashboard) => {
    const { workspace, env, about, replica } = dashboard;
    if (rescan) workspace.rescan();
    const { home, configDirs } = workspace.model;
    const stateProblem = workspace.state.problem;
    return {
      ...replica.since(workspace.model, cursor),
      about: {
        ...about,
        home,
        configDirs: configDirs.map(({ path, problem }) => ({ path, problem })),
        stateDir: env.stateDir,
        readOnly: env.readOnly || stateProblem !== null,
        transcripts: env.transcripts,
        notices: [...new Set([...workspace.notices, ...(stateProblem ? [stateProblem] : [])])],
      },
    };
  }),
  folder: call(z.object({ folderId: z.string() }), ({ folderId }, { model }) =>
    folderDetail(getFolder(model, folderId)),
  ),
  note: call(z.object({ folderId: z.string(), path: z.string() }), ({ folderId, path }, { model }) =>
    noteDetail(getFolder(model, folderId), path),
  ),
  context: call(z.object({ projectId: z.string() }), ({ projectId }, { model }) =>
    contextDetail(model, getProject(model, projectId)),
  ),
  instruction: call(z.object({ file: z.string() }), ({ file }, { model }) => instructionDetail(model, file)),
  search: call(z.object({ query: z.string().max(1000), groups: z.array(z.string()) }), ({ query, groups }, { model }) =>
    search(model, query, { limit: HITS_SHOWN, groups }),
  ),
  openInEditor: call(z.object({ file: z.string() }), ({ file }, { model, env }) => {
    const known = knownFiles(model).find((candidate) => candidate.file === file && !candidate.untrustedTarget);
    if (!known) throw new UserError("not-found", `${file} is not a note, an index or an instruction file.`);
    return openInEditor(known.file, env.variables);
  }),
  trust: call(
    z.object({ path: z.string() }),
    ({ path }, { model, workspace }) => {
      const isWaiting =
        model.folders.some((folder) => !folder.trusted && folder.path === path) ||
        knownFiles(model).some(({ untrustedTarget }) => untrustedTarget === path);
      if (!isWaiting) throw new UserError("not-found", `Nothing points to ${path}.`);
      workspace.state.update(TRUSTED, (paths) => [...paths, path]);
      workspace.rescan();
    },
    { writes: true },
  ),
};

export const routes: Route[] = [
  { method: "GET", path: /^\/api\/folders$/, run: ({ dashboard }) => foldersJson(dashboard.model) },
  {
    method: "GET",
    path: /^\/api\/search$/,
    run: ({ dashboard, query }) => searchJson(dashboard.model, query.get("q") ?? ""),
  },
  { method: "GET", path: /^\/api\/ui\/events$/, run: ({ dashboard, response }) => dashboard.events.open(response) },
];
