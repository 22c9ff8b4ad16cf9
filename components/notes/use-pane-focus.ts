import { useEffect, useRef } from "react";
import { isFocusLost } from "@/components/ui/focus";

/**
 * Takes the focus to the reader when a link beside it opens something, so that nobody tabs through the whole list,
 * and back when a narrow window hides the reader. `opened` names what the reader shows; "" is nothing.
 */
export function usePaneFocus(opened: string) {
  const list = useRef<HTMLDivElement>(null);
  const reader = useRef<HTMLDivElement>(null);
  const last = useRef({ opened, link: null as HTMLElement | null });
  useEffect(() => {
    if (last.current.opened === opened) return;
    last.current.opened = opened;
    const focused = document.activeElement;
    const isOnLink = focused instanceof HTMLAnchorElement && list.current?.contains(focused);
    if (isOnLink) last.current.link = focused;
    // A reader that closes leaves the focus on the page as a whole.
    const isToMove = opened ? isOnLink : focused?.matches("main");
    if (!isFocusLost() && !isToMove) return;
    const { link } = last.current;
    const inList = link?.isConnected ? link : list.current;
    (opened ? (reader.current?.querySelector("article") ?? reader.current) : inList)?.focus({ preventScroll: true });
  }, [opened, list, reader]);
  return { list, reader };
}
