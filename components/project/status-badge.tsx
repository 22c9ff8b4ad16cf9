import { Badge } from "@/components/ui/states";
import type { ProjectView } from "@/lib/server/browse/views";

const LOOKS = {
  present: { tone: "info", label: "Present" },
  missing: { tone: "warning", label: "Missing" },
  unknown: { tone: "info", label: "Unknown" },
} as const;

/** Whether the project's directory is still there. */
export function StatusBadge({ project: { status, evidence } }: { project: ProjectView }) {
  return (
    <Badge tone={LOOKS[status].tone} title={evidence.join(" ")}>
      {LOOKS[status].label}
    </Badge>
  );
}
