import { type Group, groupOf } from "@/lib/memory/groups";
import { isNoteType } from "@/lib/memory/model";
import type { Row } from "@/lib/server/browse/views";
import type { FileRow } from "@/lib/server/notes/matches";

export const groupLabel = (group: Group) => (group === "index" ? "in index" : group);

export const groupColour = (group: Group) =>
  `var(--color-${isNoteType(group) ? `type-${group}` : group === "index" ? "muted" : "control"})`;

export function GroupDot({ group }: { group: Group }) {
  return (
    <span
      aria-hidden
      className={`inline-block size-2 shrink-0 ${group === "index" ? "rounded-xs" : "rounded-full"}`}
      style={{ background: groupColour(group) }}
    />
  );
}

type Kind = Row["kind"] | FileRow["kind"];
const KIND_LABELS = { fact: "index fact", section: "index section", index: "index", instructions: "instructions" };

/** A type's colour, always with its word. */
export function TypeLabel({ type, kind = "note" }: { type: string | null; kind?: Kind }) {
  return (
    <span className="inline-flex max-w-40 shrink-0 items-center gap-1.5 text-muted text-xs">
      <GroupDot group={groupOf({ kind, type })} />
      <span className="truncate">{kind === "note" ? (type ?? "no type") : KIND_LABELS[kind]}</span>
    </span>
  );
}
