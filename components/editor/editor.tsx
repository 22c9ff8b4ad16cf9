import { useEffect, useRef, useState } from "react";
import { useMemory } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { keyLabel, useHotkeys } from "@/components/ui/hotkeys";
import { Badge, Empty, Pending } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";
import { baseName, withTilde } from "@/lib/memory/paths";
import { EditorBody } from "./editor-body";
import { EditorNotices } from "./editor-notices";
import { EntryQuestion, leavesEntryBehind } from "./entry-question";
import type { EditorProps } from "./file-editor";
import { useEditing } from "./use-editing";
import { useLeaveWarning } from "./use-leave-warning";

export default function Editor({ target, onClose }: EditorProps) {
  const editing = useEditing(target);
  const { editable, content, isDirty, canSave, isSaving } = editing;
  const { home } = useMemory().about;
  const [isAsking, setAsking] = useState(false);
  const { leave, question } = useLeaveWarning(isDirty);
  const close = (path?: string) => leave(() => onClose(path));
  const askOrClose = () => (isDirty ? setAsking(true) : close());

  const [queued, setQueued] = useState<{ andClose: boolean } | null>(null);
  const [entryQuestion, setEntryQuestion] = useState<{ andClose: boolean } | null>(null);
  async function save({ andClose = false, isEntrySettled = false } = {}) {
    setAsking(false);
    if (isSaving) return target.kind !== "new" && setQueued({ andClose });
    if (editing.overlaps.length) return toast("Not saved: resolve the conflict at the top of the editor first.");
    if (canSave && !isEntrySettled && leavesEntryBehind(editable, content)) return setEntryQuestion({ andClose });
    const saved = canSave ? await editing.save() : !isDirty && andClose && {};
    if (saved && (andClose || target.kind === "new")) close("path" in saved ? saved.path : undefined);
  }
  // A save asked for during another waits until that one's result is merged into the draft.
  useEffect(() => {
    if (!queued || !editing.isSettled) return;
    setQueued(null);
    void save(queued);
  });
  useHotkeys([
    { key: "mod+s", label: "Save", everywhere: true, run: save },
    { key: "mod+Enter", label: "Save and close the editor", everywhere: true, run: () => save({ andClose: true }) },
    { key: "Escape", label: "Close the editor", everywhere: true, run: askOrClose },
  ]);

  const root = useRef<HTMLElement>(null);
  const isReady = editable !== undefined;
  useEffect(() => {
    if (isReady) (root.current?.querySelector<HTMLElement>("[data-autofocus]") ?? root.current)?.focus();
  }, [isReady]);

  if (!editable || !content) {
    const error = editing.readError ?? editing.draftProblem;
    if (!error) return <Pending />;
    return (
      <Empty title="This file cannot be edited" action={<Button onClick={() => close()}>Back</Button>}>
        {error.message}
      </Empty>
    );
  }
  const isGone = target.kind === "note" && editable.disk.version === null;
  const title = target.kind === "new" ? "New note" : `Edit ${baseName(editable.file)}`;
  return (
    <section ref={root} tabIndex={-1} aria-label="Editor" className="flex min-h-0 min-w-0 flex-1 flex-col outline-none">
      <div className="sticky top-0 z-10 flex flex-wrap items-center gap-2 border-b bg-canvas px-4 py-2">
        <div className="min-w-16 flex-1">
          <h2 className="truncate font-semibold text-base">{title}</h2>
          <p className="truncate text-muted text-xs" title={editable.file}>
            {withTilde(editable.file, home)}
          </p>
        </div>
        {isDirty && <Badge>Unsaved</Badge>}
        <Button onClick={askOrClose}>Close</Button>
        <Button
          variant="primary"
          title={keyLabel("mod+s")}
          aria-disabled={!canSave || isSaving}
          className="aria-disabled:opacity-50"
          onClick={() => save()}
        >
          {target.kind === "new" ? "Create" : "Save"}
        </Button>
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-3xl flex-col gap-4 px-4 pt-4 pb-20">
          <EditorNotices editing={editing} isGone={isGone} />
          {isGone && !isDirty ? (
            <Empty title="This note is no longer here">It was deleted or moved while it was open.</Empty>
          ) : (
            <EditorBody target={target} editable={editable} content={content} onChange={editing.change} />
          )}
        </div>
      </div>
      {question}
      {entryQuestion && (
        <EntryQuestion
          content={content}
          hasTitle={editable.index?.hasTitle ?? false}
          onClose={() => setEntryQuestion(null)}
          onSave={(changes) => {
            setEntryQuestion(null);
            editing.change(changes);
            void save({ ...entryQuestion, isEntrySettled: true });
          }}
        />
      )}
      {isAsking && (
        <Dialog
          title="Save your changes?"
          onClose={() => setAsking(false)}
          footer={
            <>
              <Button
                variant="danger"
                className="me-auto"
                onClick={() => {
                  editing.discard();
                  close();
                }}
              >
                Discard
              </Button>
              <Button onClick={() => close()}>Keep as draft</Button>
              <Button variant="primary" data-autofocus disabled={!canSave} onClick={() => save({ andClose: true })}>
                Save
              </Button>
            </>
          }
        >
          <p>Claude does not see a draft. It comes back when you open this editor again.</p>
        </Dialog>
      )}
    </section>
  );
}
