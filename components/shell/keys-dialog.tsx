import { AppLink } from "@/components/ui/app-link";
import { Key } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { activeHotkeys, keyLabel, singleKeys } from "@/components/ui/hotkeys";
import { closeOverlay } from "./overlay";

export function KeysDialog() {
  return (
    <Dialog title="Keys on this page" onClose={closeOverlay}>
      <dl className="divide-y">
        {activeHotkeys().map(({ key, label }) => (
          <div key={key} className="flex items-center justify-between gap-4 py-1.5">
            <dt>{label}</dt>
            <dd>
              <Key>{keyLabel(key)}</Key>
            </dd>
          </div>
        ))}
      </dl>
      <p className="text-muted">
        Single keys {singleKeys.get() ? "can be" : "are"} turned off in{" "}
        <AppLink href="/settings" className="link" onClick={closeOverlay}>
          Settings
        </AppLink>
        .
      </p>
    </Dialog>
  );
}
