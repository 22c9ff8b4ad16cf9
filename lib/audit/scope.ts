import * as z from "zod";
import type { Finding } from "./finding";

export const SCOPE = z.object({
  folderId: z.string().optional(),
  projectId: z.string().optional(),
  file: z.string().optional(),
});
export type Scope = z.infer<typeof SCOPE>;

/** One file's findings; else a folder's, with its project's settings and instructions; else all. */
export function inScope({ folderId, projectId, file }: Scope): (finding: Finding) => boolean {
  if (file) return (finding) => finding.file === file || (finding.other?.file === file && !finding.other.line);
  if (!folderId && !projectId) return () => true;
  return (finding) =>
    finding.folderId && folderId ? finding.folderId === folderId : finding.projectIds.includes(projectId ?? "");
}
