import { toast, toastError } from "@/components/ui/toast";
import { download } from "./download";

/** Downloads one folder, or with none everything, as Markdown. */
export const exportMarkdown = (folderId?: string) =>
  download("export", { folderId }).then(({ name }) => toast(`Downloaded ${name}.`), toastError);
