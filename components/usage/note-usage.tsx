"use client";

import { useMemory } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { formatDate } from "@/components/ui/format";
import { plural } from "@/lib/memory/text/words";
import { useUsage } from "./use-usage";

function useUnread(): string {
  const reading = useCall("usage", useMemory().about.transcripts ? {} : null).data?.reading;
  const lines = reading ? reading.skipped.broken + reading.skipped.huge + reading.skipped.unknown : 0;
  const parts = [
    lines && plural(lines, "transcript line"),
    reading?.unreadable.length && plural(reading.unreadable.length, "whole transcript"),
  ].filter(Boolean);
  return parts.length ? ` ${parts.join(" and ")} could not be read.` : "";
}

/** Under a note's text: how often it was opened, and where it came from. */
export function NoteUsage({ folderId, path }: { folderId: string; path: string }) {
  const usage = useUsage();
  const unread = useUnread();
  const origin = useCall("noteOrigin", usage && { folderId, path }).data?.origin;
  const use = usage?.describe(folderId, path);
  if (!use && !origin) return null;
  return (
    <section aria-label="Use and origin" className="flex flex-col gap-3">
      {use && (
        <div>
          <p className="first-letter:uppercase">{use}.</p>
          <p className="mt-0.5 text-muted text-xs">
            Conversations that wrote or edited it do not count. Transcripts expire, and an entry can do its work
            unopened.{unread}
          </p>
        </div>
      )}
      {origin && (
        <div>
          <p>
            {origin.created ? "Claude wrote it" : "The oldest transcript that has it shows Claude changing it"} on{" "}
            {formatDate(origin.atMs)}
            {origin.message ? ", after you said:" : "."}
          </p>
          {origin.message && (
            <blockquote dir="auto" className="mt-1 whitespace-pre-wrap border-l-2 pl-3 text-muted wrap-anywhere">
              {origin.message}
            </blockquote>
          )}
        </div>
      )}
    </section>
  );
}
