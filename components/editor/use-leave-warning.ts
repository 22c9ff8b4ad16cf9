import { useSearchParams } from "next/navigation";
import { useEffect, useRef } from "react";
import { backListeners, leaveGuards } from "@/components/data/address";

const READER_PARAMS = ["folder", "note", "file", "edit", "new"];

/** A change of filter or order leaves the editor open. */
function keepsEditor(from: string, to: string): boolean {
  const here = new URL(from);
  const there = new URL(to, from);
  const isSame = (name: string) => here.searchParams.get(name) === there.searchParams.get(name);
  return here.pathname === there.pathname && READER_PARAMS.every(isSame);
}

/** Asks before leaving with unsaved changes. Returns how to leave without being asked. */
export function useLeaveWarning(isDirty: boolean) {
  const isAllowed = useRef(false);
  const query = useSearchParams().toString();
  useEffect(() => {
    if (!isDirty) return;
    const here = { href: `${location.origin}${location.pathname}?${query}`, state: history.state };
    const guard = (to: string) =>
      isAllowed.current ||
      keepsEditor(here.href, to) ||
      confirm("Leave without saving? Your changes are kept as a draft.");
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    // Back cannot be cancelled. The router is kept from hearing of it, and the address is put back.
    const onBack = (event: PopStateEvent) => {
      if (guard(location.href)) return;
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
  return (leave: () => void) => {
    isAllowed.current = true;
    leave();
    isAllowed.current = false;
  };
}
