import { useSearchParams } from "next/navigation";
import { useEffect, useRef, useState } from "react";
import { backListeners, leaveGuards } from "@/components/data/address";
import { ConfirmDialog } from "@/components/ui/dialog";

const READER_PARAMS = ["folder", "note", "file", "edit", "new", "as"];

/** A change of filter or order leaves the editor open. */
function keepsEditor(from: string, to: string): boolean {
  const here = new URL(from);
  const there = new URL(to, from);
  const isSame = (name: string) => here.searchParams.get(name) === there.searchParams.get(name);
  return here.pathname === there.pathname && READER_PARAMS.every(isSame);
}

/** Asks before leaving with unsaved changes. Render `question`; `leave` runs a move without asking. */
export function useLeaveWarning(isDirty: boolean) {
  const isAllowed = useRef(false);
  const isGoingBack = useRef(false);
  const [waiting, setWaiting] = useState<{ go(): void } | null>(null);
  const query = useSearchParams().toString();
  useEffect(() => {
    if (!isDirty) return;
    const here = { href: `${location.origin}${location.pathname}?${query}`, state: history.state };
    const guard = (to: string, go: () => void) => {
      if (isAllowed.current || keepsEditor(here.href, to)) return true;
      setWaiting({ go });
      return false;
    };
    const goBack = () => {
      isGoingBack.current = true;
      history.back();
    };
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    // Back cannot be cancelled. The router is kept from hearing of it, and the address is put back.
    const onBack = (event: PopStateEvent) => {
      const wasAgreed = isGoingBack.current;
      isGoingBack.current = false;
      if (wasAgreed || guard(location.href, goBack)) return;
      event.stopImmediatePropagation();
      history.pushState(here.state, "", here.href);
    };
    leaveGuards.add(guard);
    backListeners.add(onBack);
    addEventListener("beforeunload", warn);
    return () => {
      leaveGuards.delete(guard);
      backListeners.delete(onBack);
      removeEventListener("beforeunload", warn);
    };
  }, [isDirty, query]);

  const leave = (go: () => void) => {
    setWaiting(null);
    isAllowed.current = true;
    go();
    isAllowed.current = false;
  };
  const question = waiting && (
    <ConfirmDialog
      title="Leave without saving?"
      action="Leave"
      onConfirm={() => leave(waiting.go)}
      onClose={() => setWaiting(null)}
    >
      Your changes are kept as a draft, which Claude does not see.
    </ConfirmDialog>
  );
  return { leave, question };
}
