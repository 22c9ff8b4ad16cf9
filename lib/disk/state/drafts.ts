import { createHash } from "node:crypto";
import { listDir } from "@/lib/disk/look";
import { type Draft, draftKey, type EditTarget } from "@/lib/memory/draft";
import type { State, StateFile } from "./state";

type Stored = StateFile<{ target?: EditTarget; draft?: Draft }>;

/** One file a draft, so that two dashboards never overwrite each other's. */
const fileFor = (target: EditTarget): Stored => ({
  name: `drafts/${createHash("sha256").update(draftKey(target)).digest("hex").slice(0, 32)}.json`,
  empty: {},
});

export function readDraft(state: State, target: EditTarget): Draft | null {
  const { draft } = state.read(fileFor(target));
  return typeof draft?.base?.text === "string" && typeof draft.mine?.text === "string" ? draft : null;
}

/** What has a draft, newest first. */
export function listDrafts(state: State): { target: EditTarget; savedAt: number }[] {
  return listDir(state.path("drafts"))
    .filter(({ name }) => name.endsWith(".json"))
    .map(({ name }): Stored => ({ name: `drafts/${name}`, empty: {} }))
    .map((file) => state.read(file))
    .flatMap(({ target, draft }) => (target && draft ? [{ target, savedAt: draft.savedAt }] : []))
    .sort((a, b) => b.savedAt - a.savedAt);
}

/** Null discards it. */
export function writeDraft(state: State, target: EditTarget, draft: Draft | null): void {
  if (draft) state.write(fileFor(target), { target, draft });
  else state.remove(fileFor(target));
}

/** A draft follows its note to a new name or folder. */
export function moveDraft(state: State, from: EditTarget, to: EditTarget): void {
  const draft = readDraft(state, from);
  if (!draft || readDraft(state, to)) return;
  writeDraft(state, to, draft);
  writeDraft(state, from, null);
}
