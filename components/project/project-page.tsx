"use client";

import { useLayoutEffect } from "react";
import { FindingsHere } from "@/components/audit/findings-here";
import { ExportButton } from "@/components/backup/export-button";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { isEmpty } from "@/components/data/places";
import { NewNoteButton } from "@/components/editor/new-note-button";
import { LostNotice } from "@/components/lost/lost-notice";
import { NotesView } from "@/components/notes/notes-view";
import { IndexReader } from "@/components/reader/index-reader";
import { Reader } from "@/components/reader/reader";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";
import { INDEX_NAME } from "@/lib/memory/model";
import type { FolderView } from "@/lib/server/browse/views";
import { ProjectHead } from "./project-head";
import { WhatLoads } from "./what-loads";

export function ProjectPage() {
  const { folders } = useMemory();
  const address = useAddress();
  const folder = folders.get(address.get("folder") ?? "");
  if (folder) return <FolderPanes key={folder.id} folder={folder} />;
  if (address.get("file")) {
    return (
      <>
        <h1 className="sr-only">Instruction file</h1>
        <Reader otherwise={null} />
      </>
    );
  }
  return (
    <Empty
      as="h1"
      title="This memory folder is no longer here"
      action={<ButtonLink href="/">Go to the overview</ButtonLink>}
    >
      It was moved, merged or deleted. Activity shows what happened, and can take it back.
    </Empty>
  );
}

/** Next may set its general title for the page at any time, so ours is kept ahead of it. */
function useTitle(title: string): void {
  useLayoutEffect(() => {
    const holder = document.createElement("title");
    holder.textContent = title;
    // The first title in the head is the document's.
    document.head.prepend(holder);
    const observer = new MutationObserver(() => {
      if (document.querySelector("title") !== holder) document.head.prepend(holder);
    });
    observer.observe(document.head, { childList: true });
    return () => {
      observer.disconnect();
      holder.remove();
    };
  }, [title]);
}

function FolderPanes({ folder }: { folder: FolderView }) {
  const memory = useMemory();
  const address = useAddress();
  const project = memory.projects.get(address.get("project") ?? folder.projectId ?? "");
  const name = folder.agent ? folder.name : (project?.name ?? folder.name);
  const note = memory.rows.get(`${folder.id}/${address.get("note")}`);
  useTitle(`${note ? `${note.title} · ` : ""}${name} · Memory`);

  const actions = (
    <>
      {!isEmpty(folder) && <ExportButton folderId={folder.id} />}
      {!memory.about.readOnly && folder.trusted && <NewNoteButton folderId={folder.id} />}
    </>
  );
  const index = (
    <IndexReader folder={folder}>
      <LostNotice folderId={folder.id} />
      <FindingsHere folderId={folder.id} projectId={project?.id} />
    </IndexReader>
  );
  const readsIndex = address.get("note") === INDEX_NAME && !address.get("edit") && !address.get("new");
  const reader =
    project && address.get("view") === "loads" ? (
      <WhatLoads project={project} folder={folder} />
    ) : readsIndex ? (
      index
    ) : (
      <NotesView folderId={folder.id} actions={actions} />
    );
  return (
    <>
      <div className="flex flex-col gap-2.5 border-b p-3">
        <ProjectHead folder={folder} project={project} name={name} />
      </div>
      {reader}
    </>
  );
}
