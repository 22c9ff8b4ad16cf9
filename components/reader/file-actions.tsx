import { Copy, ExternalLink, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { type Params, useAddress } from "@/components/data/address";
import { call } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { useWaitingDrafts } from "@/components/editor/waiting-drafts";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";
import { copyText, toast, toastError } from "@/components/ui/toast";
import type { FileDetail } from "@/lib/server/browse/details";

/** What can be done with any file. `opens` names it in the address, where that is not so already. */
export function FileActions({
  detail: { file, problem },
  opens,
  children,
}: {
  detail: FileDetail;
  opens?: Params;
  children?: ReactNode;
}) {
  const address = useAddress();
  const canEdit = !useReadOnly() && !problem;
  const hasDraft = useWaitingDrafts()?.some((draft) => draft.file === file);
  const edit = () => address.set({ ...opens, edit: 1 });
  const copyPath = () => copyText(file, "the path");
  const openInEditor = () => call("openInEditor", { file }).then(() => toast("Opening it in your editor."), toastError);
  useHotkeys([
    ...(canEdit ? [{ key: "e", label: "Edit", run: edit }] : []),
    { key: "c", label: "Copy the file’s path", run: copyPath },
    { key: "o", label: "Open in your editor", run: openInEditor },
  ]);
  return (
    <>
      <Button variant="quiet" icon={Copy} aria-label="Copy path" onClick={copyPath} />
      <Button variant="quiet" icon={ExternalLink} aria-label="Open in your editor" onClick={openInEditor} />
      {canEdit && (
        <Button icon={Pencil} hotkey="e" variant={hasDraft ? "primary" : undefined} onClick={edit}>
          {hasDraft ? "Resume draft" : "Edit"}
        </Button>
      )}
      {children}
    </>
  );
}
