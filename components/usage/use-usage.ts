import type { CallOutput } from "@/components/data/api";
import { useMemory } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

export interface Usage {
  /** In how many conversations Claude opened the note; null when there are none on disk to tell. */
  opened(folderId: string, path: string): number | null;
  /** The same as an honest phrase, such as "not opened in the 41 conversations on disk since 3 November". */
  describe(folderId: string, path: string): string | null;
}

const withYear = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });
const withoutYear = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long" });
const day = (ms: number) =>
  (new Date(ms).getFullYear() === new Date().getFullYear() ? withoutYear : withYear).format(ms);

const usageFrom = memoize((folders: NonNullable<CallOutput<"usage">["folders"]>): Usage => {
  const look = (folderId: string, path: string) => {
    const folder = folders[folderId];
    if (!folder?.sinceMs) return null;
    const note = Object.hasOwn(folder.notes, path) ? folder.notes[path] : undefined;
    return { opened: 0, lastOpenedMs: null, ...note, conversations: folder.conversations, sinceMs: folder.sinceMs };
  };
  return {
    opened: (folderId, path) => look(folderId, path)?.opened ?? null,
    describe(folderId, path) {
      const found = look(folderId, path);
      if (!found) return null;
      const { opened, lastOpenedMs, conversations, sinceMs } = found;
      const all = `the ${plural(conversations, "conversation")} on disk since ${day(sinceMs)}`;
      return lastOpenedMs ? `opened in ${opened} of ${all}, last on ${day(lastOpenedMs)}` : `not opened in ${all}`;
    },
  };
});

/** Null until transcripts are read, or when they are off. Keeps its identity until the counts change. */
export function useUsage(): Usage | null {
  const folders = useCall("usage", useMemory().about.transcripts ? {} : null).data?.folders;
  return folders ? usageFrom(folders) : null;
}
