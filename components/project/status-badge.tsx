import { Badge } from "@/components/ui/states";
import type { ProjectView } from "@/lib/server/browse/views";

/** Says so when the project's directory is not known to be there. */
export function StatusBadge({ project: { status, evidence } }: { project: ProjectView }) {
  if (status === "present") return null;
  return (
    <Badge tone={status === "missing" ? "warning" : "info"} title={evidence.join(" ")}>
      {status === "missing" ? "Missing" : "Unknown"}
    </Badge>
  );
}
