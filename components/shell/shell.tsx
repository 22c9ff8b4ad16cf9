"use client";

import { Menu } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useEffect } from "react";
import { useNavigate } from "@/components/data/address";
import { connectionStore, goLive } from "@/components/data/live";
import { memoryStore } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { focusPage, keepFocusOnPage } from "@/components/ui/focus";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Notice, Pending } from "@/components/ui/states";
import { Toaster } from "@/components/ui/toast";
import { COMMAND, LockedOut } from "./locked-out";
import { overlayStore } from "./overlay";
import { Sidebar } from "./sidebar";

const Overlays = dynamic(() => import("./overlays"));

export function Shell({ children }: { children: ReactNode }) {
  const memory = memoryStore.useValue();
  const connection = connectionStore.useValue();
  const navigate = useNavigate();
  useEffect(() => {
    goLive();
    return keepFocusOnPage();
  }, []);
  useHotkeys([
    {
      key: "mod+k",
      label: "Go to a page, project, note or action",
      everywhere: true,
      run: () => overlayStore.set("palette"),
    },
    {
      key: "/",
      label: "Search",
      run: () => (location.pathname === "/search" ? document.getElementById("search")?.focus() : navigate("/search")),
    },
    { key: "?", label: "List the keys", run: () => overlayStore.set("keys") },
  ]);

  if (!memory)
    return connection === "live" ? (
      <main>
        <Pending />
      </main>
    ) : (
      <LockedOut connection={connection} />
    );
  const isLockedOut = connection === "unauthorized";
  return (
    <>
      {isLockedOut && <LockedOut connection={connection} />}
      {/* Hidden, not removed, so that an open editor keeps its draft. */}
      <div hidden={isLockedOut} className="flex h-dvh max-lg:flex-col">
        <Button onClick={focusPage} className="fixed -top-10 left-2 z-50 focus:top-2">
          Skip to the page
        </Button>
        <div className="flex w-60 shrink-0 border-e *:min-w-0 max-lg:hidden">
          <Sidebar />
        </div>
        <header className="flex h-11 shrink-0 items-center gap-2 border-b bg-surface px-2 lg:hidden">
          <Button variant="quiet" icon={Menu} aria-label="Menu" onClick={() => overlayStore.set("menu")} />
          <span className="flex-1 font-semibold text-base">Memory</span>
          <Button onClick={() => overlayStore.set("palette")}>Go to…</Button>
        </header>
        <main tabIndex={-1} className="flex min-h-0 min-w-0 flex-1 flex-col">
          <div role="status" className="flex flex-col gap-2 border-b p-2 empty:hidden">
            {connection === "offline" && (
              <Notice tone="warning">
                The dashboard has stopped, so this page may be out of date. Run {COMMAND} to carry on.
              </Notice>
            )}
            {memory.about.notices.map((notice) => (
              <Notice key={notice} tone="warning">
                {notice}
              </Notice>
            ))}
          </div>
          {memory.isOutline ? <Pending /> : children}
        </main>
      </div>
      <Toaster />
      {!memory.isOutline && <Overlays />}
    </>
  );
}
