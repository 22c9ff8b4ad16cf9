import { call } from "@/components/data/api";
import { refresh } from "@/components/data/live";
import { toast, toastError } from "@/components/ui/toast";
import { plural } from "@/lib/memory/text/words";

export async function setIgnored(folderIds: string[], ignored: boolean): Promise<void> {
  try {
    await call("ignoreFolders", { folderIds, ignored });
    await refresh();
    const action = { label: "Undo", run: () => setIgnored(folderIds, !ignored) };
    toast(`${ignored ? "Ignoring" : "No longer ignoring"} ${plural(folderIds.length, "folder")}.`, { action });
  } catch (error) {
    toastError(error);
  }
}
