// Loaded after the first page is drawn, with what the next page is likely to need.

import { useEffect, useState } from "react";
import FixAllDialog from "@/components/audit/fix-all-dialog";
import { confirmationStore } from "@/components/data/perform";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { PlanPreview } from "@/components/ui/diff";
import { Checkbox } from "@/components/ui/fields";
import { loadMarkdown } from "@/components/ui/markdown";
import { plural } from "@/lib/memory/text/words";
import type { Previewed } from "@/lib/server/preview/previews";
import { KeysDialog } from "./keys-dialog";
import { closeOverlay, overlayStore } from "./overlay";
import { Palette } from "./palette";
import { Sidebar } from "./sidebar";

export default function Overlays() {
  const overlay = overlayStore.useValue();
  const waiting = confirmationStore.useValue();
  useEffect(() => void loadMarkdown(), []);
  return (
    <>
      {overlay === "palette" && <Palette />}
      {overlay === "keys" && <KeysDialog />}
      {overlay === "fix-all" && <FixAllDialog scope={{}} onClose={closeOverlay} />}
      {overlay === "menu" && (
        <Dialog title="Menu" bare onClose={closeOverlay}>
          <div className="flex h-[80dvh] flex-col">
            <Sidebar />
          </div>
        </Dialog>
      )}
      {waiting && <Confirmation key={waiting.planId} {...waiting} />}
    </>
  );
}

function Confirmation({ answer, withChildren, ...alone }: Previewed & { answer(planId: string | null): void }) {
  const [takesChildren, setTakesChildren] = useState(false);
  const { planId, preview } = takesChildren && withChildren ? withChildren : alone;
  const count = preview.files.length + preview.moreFiles;
  const footer = (
    <>
      <span className="me-auto text-muted">{plural(count, "file")}</span>
      <Button onClick={() => answer(null)}>Cancel</Button>
      <Button variant="primary" data-autofocus disabled={!count} onClick={() => answer(planId)}>
        Apply
      </Button>
    </>
  );
  return (
    <Dialog wide title={preview.summary} onClose={() => answer(null)} footer={footer}>
      {withChildren && (
        <div>
          <Checkbox checked={takesChildren} onChange={({ target }) => setTakesChildren(target.checked)}>
            Also remove the {plural(withChildren.lines, "line")} under it in the index
          </Checkbox>
          <p className="text-muted text-xs">Otherwise its words stay there, so that those lines keep their meaning.</p>
        </div>
      )}
      <PlanPreview preview={preview} />
    </Dialog>
  );
}
