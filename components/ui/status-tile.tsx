import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

/** A sentence and its action. It holds its room while it loads, so that nothing jumps. */
export function StatusTile({
  icon: Icon,
  action,
  children,
}: {
  icon: LucideIcon;
  action: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="flex min-h-15 items-center gap-3 rounded-lg border bg-surface px-3 py-2 max-sm:min-h-20">
      <Icon aria-hidden className="size-4 shrink-0 text-muted max-sm:hidden" />
      <p className="min-w-0 flex-1 text-muted">{children}</p>
      {action}
    </div>
  );
}
