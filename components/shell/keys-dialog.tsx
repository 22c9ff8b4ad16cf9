import { Key } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/fields";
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
      <Checkbox defaultChecked={singleKeys.get()} onChange={(event) => singleKeys.set(event.target.checked)}>
        Use single-key shortcuts
      </Checkbox>
    </Dialog>
  );
}
