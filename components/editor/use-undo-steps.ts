import { useRef } from "react";
import { useHotkeys } from "@/components/ui/hotkeys";
import { toast } from "@/components/ui/toast";
import type { Content } from "@/lib/memory/draft";
import type { Editable } from "@/lib/server/editor/editable";
import { isSameContent, reconcile } from "./reconcile";

interface Step {
  before: Content;
  after: Content;
  /** The field that it was typed in. A run of keys there is one step. */
  field: Element | null;
}

/**
 * Ctrl-Z outside a text field takes back the editor's last step, such as a removed entry, and never writes to the disk.
 * Returns `apply` in a form that records each step.
 */
export function useUndoSteps(content: Content, kind: Editable["kind"], apply: (changes: Partial<Content>) => void) {
  const done = useRef<Step[]>([]);
  const undone = useRef<Step[]>([]);

  function takeBack(from: Step[], to: Step[]) {
    const step = from.at(-1);
    if (!step) return;
    // As a merge, so that what came from the disk since that step stays.
    const reversal = { base: { ...step.after, version: "then" }, mine: step.before, savedAt: 0 };
    const merge = reconcile(reversal, { ...content, version: "now" }, kind);
    if (!merge || merge.overlaps.length) return toast("That step cannot be taken back: its lines have changed since.");
    const { mine } = merge.settle([]);
    from.pop();
    to.push({ before: content, after: mine, field: null });
    apply(mine);
  }
  useHotkeys([
    { key: "mod+z", label: "Undo in the editor", overrides: true, run: () => takeBack(done.current, undone.current) },
    { key: "mod+shift+z", label: "Redo in the editor", run: () => takeBack(undone.current, done.current) },
  ]);

  return (changes: Partial<Content>) => {
    const after = { ...content, ...changes };
    if (!isSameContent(content, after)) {
      const field = document.activeElement?.closest("input, textarea, [contenteditable]") ?? null;
      const last = done.current.at(-1);
      if (field && last?.field === field && isSameContent(last.after, content)) last.after = after;
      else done.current.push({ before: content, after, field });
      undone.current = [];
    }
    apply(changes);
  };
}
