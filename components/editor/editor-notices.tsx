import { useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { Conflict } from "./conflict";
import type { Editing } from "./use-editing";

export function EditorNotices({ editing, isGone }: { editing: Editing; isGone: boolean }) {
  const { overlaps, saveError, readError, draftProblem, isDirty, wasMerged, wasRestored } = editing;
  const isInConflict = overlaps.length > 0;
  const isExplained = saveError?.code === "conflict" && (wasMerged || isInConflict || isGone);
  const failure = isExplained ? null : saveError;

  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (saveError || isInConflict) root.current?.scrollIntoView({ block: "nearest" });
  }, [saveError, isInConflict]);

  return (
    <div ref={root} aria-live="polite" className="flex scroll-mt-16 flex-col gap-2 empty:sr-only">
      {failure && <Notice tone="error">Not saved. {failure.message} Your changes are still here.</Notice>}
      {readError && !["offline", "unauthorized"].includes(readError.code) && (
        <Notice tone="error">{readError.message}</Notice>
      )}
      {isDirty && draftProblem && (
        <Notice tone="warning">
          Your draft is only in this tab, so keep it open. {!failure && draftProblem.message}
        </Notice>
      )}
      {isGone && isDirty && (
        <Notice tone="warning">This file was deleted or moved while you were editing. Saving creates it again.</Notice>
      )}
      {wasRestored && (
        <Notice action={<Button onClick={editing.discard}>Discard draft</Button>}>Your unsaved draft is back.</Notice>
      )}
      {wasMerged && !isInConflict && (
        <Notice>The file changed on disk. That change is merged with yours, which is not saved yet.</Notice>
      )}
      {isInConflict && (
        <Conflict
          key={overlaps.map(({ part, theirs }) => part + theirs.join("\n")).join("\0")}
          overlaps={overlaps}
          onResolve={editing.resolve}
        />
      )}
    </div>
  );
}
