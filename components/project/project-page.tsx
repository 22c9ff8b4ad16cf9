"use client";

import dynamic from "next/dynamic";
import { useEffect, useLayoutEffect } from "react";
import { FindingsHere } from "@/components/audit/findings-here";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { findPlace, type Place, type Repository } from "@/components/data/places";
import { LostNotice } from "@/components/lost/lost-notice";
import { NotesView } from "@/components/notes/notes-view";
import { IndexReader } from "@/components/reader/index-reader";
import { Reader } from "@/components/reader/reader";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";
import { Home } from "./home/home";
import { ProjectHead } from "./project-head";
import { tabIn } from "./tabs";
import { WhatLoads } from "./what-loads";

const MapTab = dynamic(() => import("./map/map-tab"));

export function ProjectPage() {
  const address = useAddress();
  const found = findPlace(useMemory(), address.get("folder"), address.get("project"));
  if (found) return <PlacePage key={found.place.key} {...found} />;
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

function IndexTab({ place: { folder, project } }: { place: Place }) {
  if (useAddress().get("edit")) return <Reader otherwise={null} />;
  return (
    <IndexReader folder={folder}>
      <LostNotice folderId={folder.id} />
      <FindingsHere folderId={folder.id} projectId={project?.id} />
    </IndexReader>
  );
}

function PlacePage({ place, repository }: { place: Place; repository: Repository }) {
  const { folder, project, name } = place;
  const address = useAddress();
  const tab = tabIn(address.get);
  const note = useMemory().rows.get(`${folder.id}/${address.get("note")}`);
  useTitle(`${note ? `${note.title} · ` : ""}${name} · Memory`);
  // Naming the tab keeps it open when the note is closed.
  useEffect(() => {
    const now = new URLSearchParams(location.search);
    const isUnnamed = now.get("tab") !== "notes" && tabIn((param) => now.get(param)) === "notes";
    if (isUnnamed && location.pathname === "/project") address.set({ tab: "notes" }, { replace: true });
  });

  return (
    <>
      <ProjectHead place={place} repository={repository} tab={tab} />
      {tab === "home" && <Home place={place} repository={repository} />}
      {tab === "notes" && <NotesView folderId={folder.id} />}
      {tab === "index" && <IndexTab place={place} />}
      {tab === "map" && <MapTab folder={folder} />}
      {tab === "loads" && (
        <Reader
          otherwise={project ? <WhatLoads project={project} folder={folder} /> : <IndexReader folder={folder} />}
        />
      )}
    </>
  );
}
