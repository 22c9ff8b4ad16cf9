"use client";

import { FileDown } from "lucide-react";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";
import { toast, toastError } from "@/components/ui/toast";
import { download } from "./download";

/** Downloads one folder, or with none everything, as Markdown. */
export const exportMarkdown = (folderId?: string) =>
  download("export", { folderId }).then(({ name }) => toast(`Downloaded ${name}.`), toastError);

export function ExportButton({ folderId }: { folderId: string }) {
  useHotkeys([{ label: "Export as Markdown", run: () => exportMarkdown(folderId) }]);
  return (
    <Button variant="quiet" icon={FileDown} aria-label="Export as Markdown" onClick={() => exportMarkdown(folderId)} />
  );
}
