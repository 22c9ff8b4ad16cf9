import { useLayoutEffect, useMemo, useRef, useState } from "react";
import type { ApiError } from "@/components/data/api";
import { useCall } from "@/components/data/use-call";
import type { Content, Draft, EditTarget } from "@/lib/memory/draft";
import type { Choice } from "@/lib/memory/note/three-way";
import { isSameContent, reconcile } from "./reconcile";
import { saveDraft } from "./save";
import { useDraft } from "./use-draft";

/** Stands for the version of our own save, when the user typed on while it was under way. */
const JUST_SAVED = "just-saved";

/** Keeps three texts apart: what the edit started from, what is on disk now, and the user's own. */
export function useEditing(target: EditTarget) {
  const { data: editable, error: readError, refetch } = useCall("editable", { target });
  const { draft, keep, wasRestored, problem: draftProblem } = useDraft(target);
  const [isSaving, setSaving] = useState(false);
  const [wasMerged, setMerged] = useState(false);
  const [saveError, setSaveError] = useState<ApiError | null>(null);
  const latest = useRef(draft);
  latest.current = draft;

  const update = (next: Draft | null) => {
    // The text of a deleted file lives only in its draft, changed or not.
    const isOnlyCopy = target.kind === "note" && next?.base.version === null;
    latest.current = next && (isOnlyCopy || !isSameContent(next.base, next.mine)) ? next : null;
    keep(latest.current);
    if (!latest.current) setMerged(false);
  };

  const reconciled = useMemo(
    () => (draft && editable && !isSaving ? reconcile(draft, editable.disk, editable.kind) : null),
    [draft, editable, isSaving],
  );
  useLayoutEffect(() => {
    if (!reconciled || reconciled.overlaps.length) return;
    const next = reconciled.settle([]);
    if (draft?.base.version !== JUST_SAVED && next.base.version !== null) setMerged(true);
    update(next);
  });
  const overlaps = reconciled?.overlaps ?? [];
  // An index that does not exist yet can be saved just as it is offered.
  const isOffered = editable?.kind === "index" && editable.disk.version === null;
  const started = () => latest.current ?? (editable && { base: editable.disk, mine: editable.disk, savedAt: 0 });

  async function save() {
    const sent = started();
    if (!sent || isSaving || overlaps.length) return null;
    setSaving(true);
    setSaveError(null);
    try {
      const saved = await saveDraft(target, sent);
      if (!saved) return null;
      await refetch();
      const typedOn = target.kind !== "new" && latest.current;
      update(typedOn ? { ...typedOn, base: { ...sent.mine, version: JUST_SAVED } } : null);
      setMerged(false);
      return saved;
    } catch (error) {
      setSaveError(error as ApiError);
      await refetch();
      return null;
    } finally {
      setSaving(false);
    }
  }

  return {
    editable: draft === undefined ? undefined : editable,
    content: draft?.mine ?? editable?.disk,
    ...{ readError, saveError, draftProblem, overlaps, isSaving, wasMerged, wasRestored, save },
    isDirty: Boolean(draft),
    isSettled: !isSaving && (!reconciled || overlaps.length > 0),
    canSave: (Boolean(draft) || isOffered) && !overlaps.length,
    change(changes: Partial<Content>) {
      const from = started();
      if (from) update({ ...from, mine: { ...from.mine, ...changes }, savedAt: Date.now() });
    },
    resolve(choices: Choice[]) {
      setSaveError(null);
      if (reconciled) update(reconciled.settle(choices));
    },
    discard() {
      setSaveError(null);
      update(null);
    },
  };
}

export type Editing = ReturnType<typeof useEditing>;
