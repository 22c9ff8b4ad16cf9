// Loaded after the first page is drawn, with what the next page is likely to need.
import { useEffect } from "react";
import { confirmationStore } from "@/components/data/perform";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { PlanPreview } from "@/components/ui/diff";
import { loadMarkdown } from "@/components/ui/markdown";
import { plural } from "@/lib/memory/words";
import { KeysDialog } from "./keys-dialog";
import { closeOverlay, overlayStore } from "./overlay";
import { Palette } from "./palette";
import { Sidebar } from "./sidebar";

export default function Overlays() {
  const overlay = overlayStore.useValue();
  useEffect(() => void loadMarkdown(), []);
  return (
    <>
      {overlay === "palette" && <Palette />}
      {overlay === "keys" && <KeysDialog />}
      {overlay === "menu" && (
        <Dialog title="Menu" bare onClose={closeOverlay}>
          <div className="flex h-[80dvh] flex-col">
            <Sidebar />
          </div>
        </Dialog>
      )}
      <Confirmation />
    </>
  );
}

function Confirmation() {
  const waiting = confirmationStore.useValue();
  if (!waiting) return null;
  const { preview, answer } = waiting;
  const count = preview.files.length + preview.moreFiles;
  const footer = (
    <>
      <span className="me-auto text-muted">{plural(count, "file")}</span>
      <Button onClick={() => answer(false)}>Cancel</Button>
      <Button variant="primary" data-autofocus disabled={!count} onClick={() => answer(true)}>
        Apply
      </Button>
    </>
  );
  return (
    <Dialog wide title={preview.summary} onClose={() => answer(false)} footer={footer}>
      <PlanPreview preview={preview} />
    </Dialog>
  );
}
