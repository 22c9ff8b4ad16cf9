import { describeSilence, onSilenceChange, silentMounts } from "@/lib/disk/mounts";
import type { Dashboard } from "@/lib/server/dashboard";

/** Says which mounts are not answering, and looks at everything again when that changes. */
export function start({ workspace, warn, withdraw }: Dashboard): void {
  let shown: string[] = [];
  const show = () => {
    for (const message of shown) withdraw(message);
    shown = silentMounts().map(describeSilence);
    for (const message of shown) warn(message);
  };
  show();
  onSilenceChange(() => {
    workspace.rescan();
    show();
  });
}
