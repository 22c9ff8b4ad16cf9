"use client";

import { Plus } from "lucide-react";
import { CLOSED_READER, folderHref, useAddress, useNavigate } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Menu } from "@/components/ui/menu";
import { TYPE_GUIDES } from "./type-guides";

/** Also starts memory for a project that has none: the folder is made with its first note. */
export function NewNoteButton({ folderId }: { folderId: string }) {
  const { about, folders } = useMemory();
  const address = useAddress();
  const navigate = useNavigate();
  const folder = folders.get(folderId);
  const canWrite = !about.readOnly && folder?.trusted;
  const start = (type: string) =>
    address.get("folder") === folderId && location.pathname === "/project"
      ? address.set({ ...CLOSED_READER, new: type })
      : navigate(folderHref(folderId, { new: type }));
  useHotkeys(canWrite ? [{ key: "n", label: "New note", run: () => start("feedback") }] : []);
  if (!canWrite) return null;
  const items = Object.entries(TYPE_GUIDES).map(([type, { purpose }]) => ({
    label: `${type}: ${purpose}`,
    run: () => start(type),
  }));
  return (
    <Menu items={items}>
      <Button icon={Plus}>New note</Button>
    </Menu>
  );
}
