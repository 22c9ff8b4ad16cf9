"use client";

import { EyeOff, Trash2 } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/fields";
import { Page, Section } from "@/components/ui/page";
import { Empty, Pending } from "@/components/ui/states";
import type { LostFolder } from "@/lib/disk/lost/find-lost";
import { setIgnored } from "./ignore";
import { LostRow } from "./lost-row";
import { SharedList } from "./shared-list";
import { SharedSlugNotice } from "./shared-slug-notice";

const ReconnectDialog = dynamic(() => import("./reconnect-dialog"));
const DeleteDialog = dynamic(() => import("./delete-dialog"));

export function LostPage() {
  const { data, error } = useCall("stranded", {});
  const bestMatches = useCall("bestMatches", {}).data;
  const address = useAddress();
  const { folders, about } = useMemory();
  const { readOnly } = about;
  const [deleting, setDeleting] = useState<string[] | null>(null);

  const all = data?.folders ?? [];
  const lost = all.filter(({ ignored, doubt }) => !ignored && !doubt);
  const doubtful = all.filter(({ ignored, doubt }) => !ignored && doubt);
  const ignored = all.filter((folder) => folder.ignored);
  const lostIds = lost.map(({ folderId }) => folderId);
  const selected = lostIds.filter((id) => address.get("selected")?.split(".").includes(id));
  const select = (ids: string[]) => address.set({ selected: ids.join(".") }, { replace: true });
  const reconnecting = data && folders.get(address.get("reconnect") ?? "");

  const selectionOf = (id: string) => ({
    checked: selected.includes(id),
    toggle: () => select(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]),
  });
  const list = (rows: LostFolder[], selectable = false) => (
    <ul className="panel divide-y">
      {rows.map((stranded) => (
        <LostRow
          key={stranded.folderId}
          stranded={stranded}
          selection={selectable ? selectionOf(stranded.folderId) : undefined}
          bestMatch={bestMatches?.[stranded.folderId]}
          onDelete={() => setDeleting([stranded.folderId])}
        />
      ))}
    </ul>
  );
  const isAllSelected = selected.length === lost.length;
  const bulkActions = (
    <>
      <Checkbox checked={isAllSelected} onChange={() => select(isAllSelected ? [] : lostIds)} className="me-1">
        Select all
      </Checkbox>
      <Button icon={EyeOff} disabled={!selected.length} onClick={() => setIgnored(selected, true)}>
        Ignore selected
      </Button>
      <Button variant="danger" icon={Trash2} disabled={!selected.length} onClick={() => setDeleting(selected)}>
        Delete selected…
      </Button>
    </>
  );

  return (
    <Page
      title="Lost and found"
      lead="Claude ties memory to a project's path. This is what it no longer loads, and why."
    >
      {!data && <Pending error={error} />}
      {data?.sharedSlugs.map(({ folderId, roots }) => (
        <SharedSlugNotice key={folderId} roots={roots} />
      ))}
      {data && !lost.length && !doubtful.length && (
        <Empty title="Nothing is lost">If you rename or move a project, its memory will wait for you here.</Empty>
      )}
      {lost.length > 0 && (
        <Section title="No longer loaded" actions={!readOnly && bulkActions}>
          {list(lost, !readOnly)}
        </Section>
      )}
      {doubtful.length > 0 && (
        <Section
          title="May still be in use"
          lead="These are never part of a bulk action. A copy leaves them as they are."
        >
          {list(doubtful)}
        </Section>
      )}
      {!!data?.shared.length && <SharedList shared={data.shared} />}
      {ignored.length > 0 && <Section title="Ignored">{list(ignored)}</Section>}
      {reconnecting && !readOnly && (
        <ReconnectDialog
          folder={reconnecting}
          stranded={all.find(({ folderId }) => folderId === reconnecting.id)}
          onClose={() => address.set({ reconnect: null }, { replace: true })}
        />
      )}
      {deleting && (
        <DeleteDialog
          folderIds={deleting}
          doubt={all.find(({ folderId }) => folderId === deleting[0])?.doubt}
          onClose={() => setDeleting(null)}
        />
      )}
    </Page>
  );
}
