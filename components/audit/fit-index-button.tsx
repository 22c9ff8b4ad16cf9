import { Shrink } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { useReadOnly } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";

const FitIndexDialog = dynamic(() => import("./fit-index-dialog"));

/** `inPalette` is for a page that is about this one folder. */
export function FitIndexButton({ folderId, inPalette }: { folderId: string; inPalette?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const readOnly = useReadOnly();
  useHotkeys(readOnly || !inPalette ? [] : [{ label: "Fit the index", run: () => setOpen(true) }]);
  if (readOnly) return null;
  return (
    <>
      <Button icon={Shrink} onClick={() => setOpen(true)}>
        Fit the index…
      </Button>
      {isOpen && <FitIndexDialog folderId={folderId} onClose={() => setOpen(false)} />}
    </>
  );
}
