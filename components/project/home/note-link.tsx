import type { ReactNode } from "react";
import { noteHref, useAddress } from "@/components/data/address";
import { AppLink } from "@/components/ui/app-link";
import { GroupDot, groupLabel } from "@/components/ui/type-label";
import { groupOf } from "@/lib/memory/groups";
import type { Row } from "@/lib/server/browse/views";
import { ROW } from "./card";

export function NoteLink({ row, children }: { row: Row; children?: ReactNode }) {
  const address = useAddress();
  const { folderId, path, line, title, description } = row;
  const project = folderId === address.get("folder") ? address.get("project") : null;
  return (
    <AppLink
      href={noteHref(folderId, path, { line, project, tab: row.kind === "note" ? "notes" : null })}
      title={description}
      className={ROW}
    >
      <GroupDot group={groupOf(row)} />
      <bdi className="min-w-0 flex-1 truncate">{title}</bdi>{" "}
      <span className="shrink-0 text-muted text-xs @max-sm:hidden">{groupLabel(groupOf(row))}</span> {children}
    </AppLink>
  );
}
