import type { CallOutput } from "@/components/data/api";
import { formatDate, formatNumber } from "@/components/ui/format";
import { formatBytes } from "@/lib/memory/limits";

/** What history can and cannot know. */
export function Coverage({ since, transcripts, limits }: CallOutput<"activity">["coverage"]) {
  return (
    <p className="text-muted text-xs leading-relaxed">
      {since ? `The disk has been compared since ${formatDate(since)}. ` : "The disk has not been compared yet. "}
      {transcripts
        ? "Anything earlier is rebuilt from the transcripts still on disk, so it may be incomplete. "
        : "Transcripts are not read, so nothing is put down to Claude. "}
      Several outside writes between two looks show as one. History keeps the newest {formatNumber(limits.changes)}{" "}
      changes, up to {formatBytes(limits.bytes)}, and everything in the trash.
    </p>
  );
}
