import { basename, dirname } from "node:path";
import type { Plan, Step } from "@/lib/changes/plan";
import { conflictIn } from "@/lib/changes/plan-builder";
import { readContent } from "@/lib/disk/files/read-file";
import { mapInSlices } from "@/lib/disk/in-slices";
import { loadIndex } from "@/lib/memory/client/load";
import { type Budget, budgetOf } from "@/lib/memory/index/budget";
import { INDEX_NAME, type Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { diffFile, type FileDiff } from "./file-diff";

const MOST_DIFFS = 200;

export interface FilePreview extends FileDiff {
  /** For an index that can be cut: its meter before and after. */
  budget?: { before: Budget | null; after: Budget };
}

export interface Preview {
  summary: string;
  notices: string[];
  outline: string[];
  files: FilePreview[];
  /** Files beyond those shown. */
  moreFiles: number;
}

export async function previewOf(model: Model, { summary, notices, steps, outline = [] }: Plan): Promise<Preview> {
  const byFile = new Map(steps.map((step) => [step.file, step]));
  // A move to a new file is one row, with a diff only if the text changes on the way.
  const isMove = ({ movedTo }: Step) => byFile.get(movedTo ?? "")?.expected === null;
  const arrivals = new Set(steps.filter(isMove).map(({ movedTo }) => movedTo));
  const shown = steps.filter(({ file }) => !arrivals.has(file));

  const files = await mapInSlices(shown.slice(0, MOST_DIFFS), async (step): Promise<FilePreview> => {
    const { file, expected, movedTo } = step;
    const now = expected === null ? null : readContent(file);
    // Against a file that changed after planning, the diff would show what the plan never meant.
    if ((now?.version ?? null) !== expected) throw conflictIn(file);
    const before = now?.bytes ?? null;
    const after = (isMove(step) ? byFile.get(movedTo ?? "") : step)?.write?.bytes ?? null;
    const diff = await diffFile(file, before, after);
    if (step.write?.link && !step.write.bytes.length) return { ...diff, remark: `A link to ${step.write.link}.` };
    if (isMove(step)) return { ...diff, action: "move", movedTo, remark: diff.hunks.length ? diff.remark : undefined };
    if (!after || basename(file) !== INDEX_NAME) return { ...diff, movedTo };
    const folder = model.folders.find(({ path }) => path === dirname(file));
    if (folder?.use === "imported") return { ...diff, movedTo };
    const agent = folder?.kind === "agent";
    const measure = (bytes: Uint8Array) => budgetOf(loadIndex(Buffer.from(bytes).toString(), { agent }));
    return { ...diff, budget: { before: before && measure(before), after: measure(after) } };
  });
  return { summary, notices, outline, files, moreFiles: shown.length - files.length };
}

/** One note and its entry, inside one memory folder, with nothing to warn of: an Undo toast is enough. */
export function isSmall(model: Model, { steps, notices }: Plan): boolean {
  const notes = steps.filter(({ file }) => basename(file) !== INDEX_NAME);
  const holdsAll = ({ path }: { path: string }) => steps.every(({ file }) => isInside(path, file));
  return !notices.length && notes.length <= 1 && model.folders.some(holdsAll);
}
