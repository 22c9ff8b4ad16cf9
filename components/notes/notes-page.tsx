"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { NotesView } from "./notes-view";

const TITLES: Record<string, string> = { "/timeline": "Timeline", "/rules": "Rules", "/search": "Search" };

export function NotesPage({ children }: { children: ReactNode }) {
  return (
    <>
      <NotesView title={TITLES[usePathname()] ?? "All notes"} />
      {children}
    </>
  );
}
