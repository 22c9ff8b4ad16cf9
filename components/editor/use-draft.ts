import { useCallback, useEffect, useRef, useState } from "react";
import { type ApiError, call } from "@/components/data/api";
import { connectionStore } from "@/components/data/live";
import { queryClient } from "@/components/data/use-call";
import { type Draft, type DraftTarget, draftKey } from "@/lib/memory/draft";
import { inTab } from "./tab-drafts";

const PAUSE_MS = 300;

/** One request at a time, so that an older draft never lands after a newer one. */
let queue: Promise<unknown> = Promise.resolve();

/**
 * The stored draft for a target that stays the same while mounted. Undefined until it is known. It waits in the tab
 * until the server has it, which covers a reload, a stopped server and a lapsed token.
 */
export function useDraft(editing: DraftTarget) {
  const [target] = useState(editing);
  const key = draftKey(target);
  const [draft, setDraft] = useState<Draft | null>();
  const [wasRestored, setRestored] = useState(false);
  const [problem, setProblem] = useState<ApiError | null>(null);
  const unsent = useRef<Draft | null>(undefined);
  const connection = connectionStore.useValue();

  const send = useCallback(() => {
    queue = queue.then(async () => {
      const sending = unsent.current;
      if (sending === undefined) return;
      const failure = await call("keepDraft", { target, draft: sending }).then(
        () => null,
        (error: ApiError) => error,
      );
      setProblem(failure);
      void queryClient.invalidateQueries({ queryKey: ["drafts"] });
      if (failure || unsent.current !== sending) return;
      unsent.current = undefined;
      if (inTab.read(key) === JSON.stringify(sending)) inTab.clear(key);
    });
  }, [target, key]);

  const isKnown = draft !== undefined;
  useEffect(() => {
    if (isKnown || connection !== "live") return;
    const waiting = inTab.read(key);
    if (waiting) unsent.current = JSON.parse(waiting);
    const found = waiting ? Promise.resolve(unsent.current) : queue.then(() => call("draft", { target }));
    found.then((stored) => {
      setDraft((current) => (current === undefined ? (stored ?? null) : current));
      setRestored(Boolean(stored));
    }, setProblem);
  }, [isKnown, connection, target, key]);

  useEffect(() => {
    if (draft === undefined || connection !== "live") return;
    const timer = setTimeout(send, draft ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [draft, connection, send]);
  useEffect(() => send, [send]);

  const keep = useCallback(
    (next: Draft | null) => {
      unsent.current = next;
      inTab.write(key, JSON.stringify(next));
      setDraft(next);
      if (!next) setRestored(false);
    },
    [key],
  );
  return { draft, keep, wasRestored, problem };
}
