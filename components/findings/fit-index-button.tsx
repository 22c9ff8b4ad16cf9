import { Shrink } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { useReadOnly } from "@/components/data/memory";
import { Button } from "@/components/ui/button";

const FitIndexDialog = dynamic(() => import("./fit-index-dialog"));

export function FitIndexButton({ folderId }: { folderId: string }) {
  const [isOpen, setOpen] = useState(false);
  if (useReadOnly()) return null;
  return (
    <>
      <Button icon={Shrink} onClick={() => setOpen(true)}>
        Fit the index
      </Button>
      {isOpen && <FitIndexDialog folderId={folderId} onClose={() => setOpen(false)} />}
    </>
  );
}
