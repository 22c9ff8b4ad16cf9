import { useEffect, useRef } from "react";
import { leaveGuards } from "@/components/data/address";

const READER_PARAMS = ["folder", "note", "file", "edit", "new"];

/** A change of filter or order leaves the editor open. */
function keepsEditor(to: string): boolean {
  const [here, there] = [new URL(location.href), new URL(to, location.href)];
  const isSame = (name: string) => here.searchParams.get(name) === there.searchParams.get(name);
  return here.pathname === there.pathname && READER_PARAMS.every(isSame);
}

/** Asks before leaving with unsaved changes. Returns how to leave without being asked. */
export function useLeaveWarning(isDirty: boolean) {
  const isAllowed = useRef(false);
  useEffect(() => {
    if (!isDirty) return;
    const guard = (to: string) =>
      isAllowed.current || keepsEditor(to) || confirm("Leave without saving? Your changes are kept as a draft.");
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    leaveGuards.add(guard);
    addEventListener("beforeunload", warn);
    return () => {
      leaveGuards.delete(guard);
      removeEventListener("beforeunload", warn);
    };
  }, [isDirty]);
  return (leave: () => void) => {
    isAllowed.current = true;
    leave();
    isAllowed.current = false;
  };
}
