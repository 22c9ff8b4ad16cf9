import type { Finding } from "@/lib/audit/finding";
import { knownFile } from "@/lib/audit/shared/known-file";
import { statOf } from "@/lib/disk/files/look";
import { ignoredFolders, setIgnored } from "@/lib/disk/lost/ignored";
import type { Model } from "@/lib/memory/model";
import type { State } from "./state";

/** By a finding's id: the versions of its file for which it is dismissed. */
const DISMISSALS = { name: "dismissed.json", empty: {} as Record<string, string[]> };
const VERSIONS_KEPT = 4;

/** A settings file or a directory is not in the model, so its time stands in for a hash. */
const versionOf = (model: Model, file: string) => knownFile(model, file)?.version ?? String(statOf(file)?.mtimeMs);

export function readDismissals(state: State, model: Model): (finding: Finding) => boolean {
  const stored = state.read(DISMISSALS);
  const ignored = ignoredFolders(state);
  return ({ id, file }) =>
    ignored.has(file) || (Array.isArray(stored[id]) && stored[id].includes(versionOf(model, file)));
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
  const files = findings.map(({ file }) => file);
  setIgnored(state, files, false);
  state.update(DISMISSALS, (stored) => {
    for (const { id } of findings) delete stored[id];
    return stored;
  });
}
