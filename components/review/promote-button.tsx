"use client";

import { ArrowUp } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { useMemory } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";

const PromoteDialog = dynamic(() => import("./promote-dialog").then((module) => module.PromoteDialog));

interface Props {
  folderId: string;
  path: string;
  /** One of many on the page: it is quiet, and takes no key. */
  isInList?: boolean;
}

export function PromoteButton({ folderId, path, isInList }: Props) {
  const { rows } = useMemory();
  const [isOpen, setOpen] = useState(false);
  const id = `${folderId}/${path}`;
  const row = rows.get(id);
  useHotkeys(isInList ? [] : [{ key: "p", label: "Promote this note", run: () => setOpen(true) }]);
  return (
    <>
      <Button variant={isInList ? "quiet" : "plain"} icon={ArrowUp} onClick={() => setOpen(true)}>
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
