export const isFocusLost = () => document.activeElement === document.body || !document.activeElement?.checkVisibility();

export const focusPage = () => document.querySelector<HTMLElement>("main[tabindex]")?.focus();

/** If nothing has the focus, gives it to `wanted`, or to the top dialog or the page when that is gone. */
export function restoreFocus(wanted?: Element | null): void {
  if (!isFocusLost()) return;
  const fallback = [...document.querySelectorAll<HTMLElement>("main, [role=dialog]")].at(-1);
  if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
  if (document.activeElement === document.body) fallback?.focus({ preventScroll: true });
}

/** An action often removes its own button. Focus then moves to the nearest place that is left. Returns how to stop. */
export function keepFocusOnPage(): () => void {
  let trail: Element[] = [];
  const remember = (event: FocusEvent) => {
    trail = event.composedPath().filter((step) => step instanceof Element);
  };
  const observer = new MutationObserver(() => {
    if (trail[0]?.isConnected !== false || document.activeElement !== document.body) return;
    // A closing dialog gives the focus back by itself.
    if (trail.some((step) => !step.isConnected && step.matches("[role=dialog], [role=menu]"))) return;
    restoreFocus(trail.find((step) => step.isConnected && step.matches("[tabindex]")));
  });
  document.addEventListener("focusin", remember);
  observer.observe(document.body, { childList: true, subtree: true });
  return () => {
    document.removeEventListener("focusin", remember);
    observer.disconnect();
  };
}
