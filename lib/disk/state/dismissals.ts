import type { Finding } from "@/lib/audit/finding";
import { statOf } from "@/lib/disk/look";
import { filesOf, instructionFiles } from "@/lib/memory/lookup";
import { memoize } from "@/lib/memory/memoize";
import type { Model } from "@/lib/memory/model";
import type { State } from "./state";

/** By a finding's id: the versions of its file for which it is dismissed. */
const DISMISSALS = { name: "dismissed.json", empty: {} as Record<string, string[]> };
const VERSIONS_KEPT = 4;

const versionsOf = memoize((model: Model) => {
  const files = [...model.folders.flatMap(filesOf), ...instructionFiles(model).values()];
  return new Map(files.map(({ file, version }) => [file, version]));
});

/** A settings file or a directory is not in the model, so its time stands in for a hash. */
const versionOf = (model: Model, file: string) => versionsOf(model).get(file) ?? String(statOf(file)?.mtimeMs);

export function readDismissals(state: State, model: Model): (finding: Finding) => boolean {
  const stored = state.read(DISMISSALS);
  return ({ id, file }) => Array.isArray(stored[id]) && stored[id].includes(versionOf(model, file));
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

export function bringBack(state: State, findings: Finding[]): void {
  state.update(DISMISSALS, (stored) => {
    for (const { id } of findings) delete stored[id];
    return stored;
  });
}
