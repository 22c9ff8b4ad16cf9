"use client";

import { ArrowUp } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { useMemory } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";

const PromoteDialog = dynamic(() => import("./promote-dialog").then((module) => module.PromoteDialog));

export function PromoteButton({ folderId, path }: { folderId: string; path: string }) {
  const { rows } = useMemory();
  const [isOpen, setOpen] = useState(false);
  const id = `${folderId}/${path}`;
  const row = rows.get(id);
  useHotkeys([{ key: "p", label: "Promote this note", run: () => setOpen(true) }]);
  return (
    <>
      <Button icon={ArrowUp} onClick={() => setOpen(true)}>
        Promote
      </Button>
      {isOpen && (
        <PromoteDialog
          title={`Promote ${row?.title ?? path}`}
          cards={[{ id }]}
          prefer={row?.type === "user" ? "global" : "project"}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
