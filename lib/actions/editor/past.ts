import { isKnown } from "@/lib/changes/plan";
import type { Past } from "@/lib/changes/save/save-again";
import type { Workspace } from "@/lib/disk/workspace";

const VERSIONS_TRIED = 200;

/** Begins with the file as it was last seen, since a deletion takes a moment to be recorded. */
export const pastOf = ({ history }: Workspace): Past =>
  function* (file) {
    const recorded = history
      .list()
      .flatMap(({ files }) => files.filter((entry) => entry.file === file))
      .flatMap(({ before, after }) => [after, before]);
    const states = [history.seen.current().get(file) ?? null, ...recorded].filter(isKnown);
    const modes = new Map(states.map(({ version, mode }) => [version, mode]));
    for (const [version, mode] of [...modes].slice(0, VERSIONS_TRIED)) {
      if (history.blobs.has(version)) yield { bytes: history.blobs.get(version), mode };
    }
  };
