import type { Finding } from "@/lib/audit/finding";
import { knownFile } from "@/lib/audit/shared/known-file";
import { sha256, statOf } from "@/lib/disk/files/look";
import { ignoredFolders, setIgnored } from "@/lib/disk/lost/ignored";
import { cardAt } from "@/lib/memory/cards";
import { findFolder } from "@/lib/memory/lookup";
import { INDEX_NAME, type Model, type TextFile } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import { readReviewMarks, setReviewMarks } from "./review-marks";
import type { State } from "./state";

/** By a finding's id: the versions of its file for which it is dismissed. */
const DISMISSALS = { name: "dismissed.json", empty: {} as Record<string, string[]> };
const VERSIONS_KEPT = 4;

/** A settings file or a directory is not in the model, so its time stands in for a hash. */
const versionOf = (model: Model, file: string) => knownFile(model, file)?.version ?? String(statOf(file)?.mtimeMs);

const linesOf = memoize(({ text }: TextFile) => text.split("\n"));

/** Whether the user has answered a finding, by dismissing it or by keeping what it doubts in a review. */
export function readDismissals(state: State, model: Model): (finding: Finding) => boolean {
  const stored = state.read(DISMISSALS);
  const ignored = ignoredFolders(state);
  const marks = readReviewMarks(state);
  const hasMarks = Object.keys(marks).length > 0;
  return (finding) => {
    const { id, file, rule } = finding;
    if (ignored.has(file) || (Array.isArray(stored[id]) && stored[id].includes(versionOf(model, file)))) return true;
    return hasMarks && rule !== "secret" && keptKeyOf(model, finding) in marks;
  };
}

/**
 * The key of the review mark with which Keep answers a finding. It holds while the doubted note or line stays the same,
 * whatever else in an index changes, and until there is new proof.
 */
export function keptKeyOf(model: Model, { id, file, line, path, folderId, evidence = [] }: Finding): string {
  const folder = findFolder(model, folderId);
  const note = folder && path && path !== INDEX_NAME ? cardAt(folder, path) : undefined;
  const source = knownFile(model, file);
  const said = note?.key ?? (source && line ? linesOf(source)[line - 1] : source?.version);
  return sha256([id, said, ...evidence.map(({ commit }) => commit)].join("\0")).slice(0, 24);
}

/** Hides findings for as long as their files stay as they are in `model`. */
export function dismiss(state: State, model: Model, findings: Finding[]): void {
  if (!findings.length) return;
  state.update(DISMISSALS, (stored) => {
    for (const { id, file } of findings) {
      const earlier = Array.isArray(stored[id]) ? stored[id] : [];
      stored[id] = [...new Set([...earlier, versionOf(model, file)])].slice(-VERSIONS_KEPT);
    }
    return stored;
  });
}

export function bringBack(state: State, model: Model, findings: Finding[]): void {
  setReviewMarks(state, Object.fromEntries(findings.map((finding) => [keptKeyOf(model, finding), null])));
  const files = findings.map(({ file }) => file);
  setIgnored(state, files, false);
  state.update(DISMISSALS, (stored) => {
    for (const { id } of findings) delete stored[id];
    return stored;
  });
}
