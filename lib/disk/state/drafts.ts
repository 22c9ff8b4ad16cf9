import { createHash } from "node:crypto";
import { join } from "node:path";
import { pathIn } from "@/lib/changes/folder-file";
import type { Plan } from "@/lib/changes/plan";
import { folderHolding } from "@/lib/changes/restore/versions";
import { listDir } from "@/lib/disk/files/look";
import { type Draft, type DraftTarget, draftKey } from "@/lib/memory/draft";
import { findFolder } from "@/lib/memory/lookup";
import { INDEX_NAME, type Model } from "@/lib/memory/model";
import type { State, StateFile } from "./state";

type Stored = StateFile<{ target?: DraftTarget; draft?: Draft }>;

/** One file a draft, so that two dashboards never overwrite each other's. */
const fileFor = (target: DraftTarget): Stored => ({
  name: `drafts/${createHash("sha256").update(draftKey(target)).digest("hex").slice(0, 32)}.json`,
  empty: {},
});

export function readDraft(state: State, target: DraftTarget): Draft | null {
  const { draft } = state.read(fileFor(target));
  return typeof draft?.base?.text === "string" && typeof draft.mine?.text === "string" ? draft : null;
}

/** What has a draft, newest first. */
export function listDrafts(state: State): { target: DraftTarget; savedAt: number }[] {
  return listDir(state.path("drafts"))
    .filter(({ name }) => name.endsWith(".json"))
    .map(({ name }): Stored => ({ name: `drafts/${name}`, empty: {} }))
    .map((file) => state.read(file))
    .flatMap(({ target, draft }) => (target && draft ? [{ target, savedAt: draft.savedAt }] : []))
    .sort((a, b) => b.savedAt - a.savedAt);
}

/** Null discards it. */
export function writeDraft(state: State, target: DraftTarget, draft: Draft | null): void {
  if (draft) state.write(fileFor(target), { target, draft });
  else state.remove(fileFor(target));
}

/** The note or index that a target is. Null for any other target. */
export function fileOfTarget(model: Model, target: DraftTarget): string | null {
  if (target.kind !== "note" && target.kind !== "index") return null;
  const folder = findFolder(model, target.folderId);
  return folder ? join(folder.path, target.kind === "note" ? target.path : INDEX_NAME) : null;
}

export function targetOfFile(model: Model, file: string): DraftTarget | null {
  const folder = folderHolding(model, file);
  if (!folder) return null;
  const path = pathIn(folder.path, file);
  return path === INDEX_NAME ? { kind: "index", folderId: folder.id } : { kind: "note", folderId: folder.id, path };
}

/** Drafts follow the files that an applied plan moved. A file that was merged into another has not moved. */
export function moveDrafts(state: State, { steps }: Plan, before: Model, after: Model): void {
  const created = new Set(steps.filter(({ expected }) => expected === null).map(({ file }) => file));
  const moves = new Map(
    steps.flatMap(({ file, movedTo }) => (movedTo && created.has(movedTo) ? [[file, movedTo]] : [])),
  );
  if (!moves.size) return;
  for (const { target } of listDrafts(state)) {
    const movedTo = moves.get(fileOfTarget(before, target) ?? "");
    const to = movedTo && targetOfFile(after, movedTo);
    if (!to || readDraft(state, to)) continue;
    writeDraft(state, to, readDraft(state, target));
    writeDraft(state, target, null);
  }
}
