import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Notice } from "@/components/ui/states";
import type { FactTarget } from "@/lib/memory/draft";
import { SteadyTextArea } from "./steady-text-area";
import { useDraft } from "./use-draft";
import { useLeaveWarning } from "./use-leave-warning";

interface Props {
  target: FactTarget;
  /** The fact as it stands in the index. Left out where only its draft is known. */
  original?: string;
  /** Says whether the text was saved. */
  onSave(text: string): Promise<boolean>;
  onClose(): void;
}

const contentOf = (text: string) => ({ text, title: "", hook: "" });

/** Edits a fact of an index. What is typed is kept as a draft until it is saved or discarded. */
export function FactForm({ target, original, onSave, onClose }: Props) {
  const { draft, keep, wasRestored, problem } = useDraft(target);
  const [isSaving, setSaving] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const base = original ?? draft?.base.text ?? "";
  const text = draft?.mine.text ?? base;
  const { question } = useLeaveWarning(Boolean(draft));

  function change(typed: string) {
    if (typed === original) return keep(null);
    keep({ base: { ...contentOf(base), version: null }, mine: contentOf(typed), savedAt: Date.now() });
  }
  function finish() {
    if (draft) keep(null);
    onClose();
  }
  async function save() {
    if (isSaving || draft === undefined || !text.trim()) return;
    setSaving(true);
    const isSaved = await onSave(text);
    setSaving(false);
    if (isSaved) finish();
  }
  const cancel = () => (draft ? setAsking(true) : finish());
  useHotkeys([
    { key: "mod+s", label: "Save", everywhere: true, run: save },
    { key: "mod+Enter", label: "Save", everywhere: true, run: save },
  ]);

  return (
    <div className="flex flex-col gap-3">
      {wasRestored && <Notice>Your unsaved draft is back.</Notice>}
      {draft && problem && <Notice tone="warning">Your draft is only in this tab, so keep it open.</Notice>}
      <SteadyTextArea
        // A new field once the stored draft has arrived, so that the caret starts at its end.
        key={draft === undefined ? "waiting" : "ready"}
        startsFocused
        aria-label="Text in the index"
        className="font-mono"
        // A key pressed before the stored draft has arrived would replace it.
        readOnly={draft === undefined || isSaving}
        value={text}
        onChange={({ target }) => change(target.value)}
        onKeyDown={(event) => event.key === "Escape" && !event.defaultPrevented && cancel()}
      />
      <div className="flex justify-end gap-2">
        <Button onClick={cancel}>Cancel</Button>
        <Button variant="primary" disabled={!text.trim()} onClick={save}>
          Save
        </Button>
      </div>
      {question}
      {isAsking && (
        <ConfirmDialog
          title="Discard your changes?"
          action="Discard"
          onConfirm={finish}
          onClose={() => setAsking(false)}
        >
          The index stays as it is, and your draft is deleted.
        </ConfirmDialog>
      )}
    </div>
  );
}
