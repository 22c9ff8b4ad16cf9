import type { Cause } from "@/lib/disk/lost/causes";

export const CAUSE_LABELS: Record<Cause, string> = {
  gone: "Project moved or gone",
  unknown: "Project cannot be checked",
  "sub-folder": "Left by a worktree or sub-folder",
  twin: "Another spelling of a project",
  "setting-gone": "Its setting is gone",
  shadowed: "Shadowed by a setting",
  "plain-name": "Not named after a path",
  "no-project": "Belongs to no project",
  "agent-elsewhere": "Agent memory in a worktree or sub-folder",
  "agent-unused": "No agent loads it",
};
