import { Download } from "lucide-react";
import { downloadZip } from "@/components/backup/download-zip";
import { usePlan } from "@/components/data/use-plan";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { PlanPreview } from "@/components/ui/diff";
import { Notice, Pending } from "@/components/ui/states";

interface Props {
  folderIds: string[];
  /** Why the folder may still be in use. */
  doubt?: string | null;
  onClose(): void;
}

export default function DeleteDialog({ folderIds, doubt, onClose }: Props) {
  const { plan, error, apply } = usePlan("deleteFolders", { folderIds }, { onApplied: onClose });
  const footer = (
    <>
      <Button icon={Download} className="me-auto" onClick={() => downloadZip(folderIds)}>
        Download a zip first
      </Button>
      <Button data-autofocus onClick={onClose}>
        Cancel
      </Button>
      <Button variant="danger" disabled={!apply} onClick={apply}>
        Move to trash
      </Button>
    </>
  );
  return (
    <Dialog wide title={plan?.preview.summary ?? "Delete memory"} onClose={onClose} footer={footer}>
      <p className="text-muted">
        You can get these files back from the trash in Activity. Transcripts are not touched.
      </p>
      {doubt && <Notice tone="warning">{doubt}</Notice>}
      {(!plan || error) && <Pending error={error} />}
      {plan && <PlanPreview preview={plan.preview} />}
    </Dialog>
  );
}
