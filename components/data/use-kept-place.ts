import { type RefObject, useEffect } from "react";
import { backListeners, useAddress } from "./address";

const places = new Map<string, number>();
let returnedTo: string | null = null;
const keyOf = (address: string) => new URLSearchParams(address.split("?")[1]).toString();
backListeners.add(() => {
  returnedTo = keyOf(location.search);
});

/** On Back or Forward, scrolls the article around `inside` to where it was left, once its content `isReady`. */
export function useKeptPlace(inside: RefObject<HTMLElement | null>, isReady: boolean): void {
  const key = keyOf(useAddress().with({}));
  useEffect(() => {
    const scroller = inside.current?.closest("article");
    if (!scroller || !isReady) return;
    if (returnedTo === key) scroller.scrollTop = places.get(key) ?? scroller.scrollTop;
    returnedTo = null;
    // A click may follow a scroll before the browser has told of it.
    const remember = () => scroller.isConnected && places.set(key, scroller.scrollTop);
    const events = ["scroll", "click"];
    for (const event of events) scroller.addEventListener(event, remember, { passive: true });
    return () => {
      for (const event of events) scroller.removeEventListener(event, remember);
    };
  }, [inside, key, isReady]);
}
