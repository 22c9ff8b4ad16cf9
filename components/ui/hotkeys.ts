import { useEffect, useLayoutEffect, useRef } from "react";

interface Action {
  /** For the list of keys and the command palette. */
  label: string;
  run(): unknown;
}

export interface Hotkey extends Action {
  /** As `KeyboardEvent.key`, with `mod+` in front for Ctrl or Cmd. */
  key: string;
  /** Also while the focus is in a field or a dialog. */
  everywhere?: boolean;
  /** Takes the key from others that have it, whenever they were mounted. */
  overrides?: boolean;
}

const mounted: { current: (Hotkey | Action)[] }[] = [];

/** What can be done right now; where two share a key, the one mounted last. */
export function activeActions() {
  const all = mounted.flatMap(({ current }) => current);
  const actions: (Hotkey | Action)[] = [...all, ...all.filter((action) => "key" in action && action.overrides)];
  return [...new Map(actions.map((action) => ["key" in action ? action.key : action.label, action])).values()];
}

export const activeHotkeys = () => activeActions().filter((action) => "key" in action);

export const keyLabel = (key: string) =>
  key
    .replace("mod+", /Mac|iP/.test(navigator.platform) ? "⌘ " : "Ctrl ")
    .replace(/\b[a-z]$/, (letter) => letter.toUpperCase());

/** Single keys can be switched off, for people whose speech or switch input would set them off. */
export const singleKeys = {
  get: () => localStorage.getItem("single-keys") !== "off",
  set: (on: boolean) => localStorage.setItem("single-keys", on ? "on" : "off"),
};

/**
 * The keys that choose, confirm or cancel an input method's text are kept from every handler on the page.
 * Safari sends that Enter after the composition has ended, so only its `keyCode` tells.
 */
function hideInputMethodKeys(event: KeyboardEvent): void {
  const isComposing = event.isComposing || event.keyCode === 229;
  if (isComposing && /^(?:Enter|Escape|Arrow)/.test(event.key)) event.stopImmediatePropagation();
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || event.altKey || !event.key) return;
  const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const key = event.ctrlKey || event.metaKey ? `mod+${event.shiftKey ? "shift+" : ""}${name}` : name;
  const hotkey = activeHotkeys().find((candidate) => candidate.key === key);
  if (!hotkey || (key.length === 1 && !singleKeys.get())) return;
  const target = event.target as Element;
  const isTyping = target.closest(
    "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=menu]",
  );
  const isPressing = (key === "Enter" || key === " ") && target.closest("a, button, summary, input");
  if (!hotkey.everywhere && (isTyping || isPressing || document.querySelector("[role=dialog]"))) return;
  event.preventDefault();
  hotkey.run();
}

/** Binds keys while the component is mounted. `?` lists them and the command palette offers them, and those with no key. */
export function useHotkeys(hotkeys: (Hotkey | Action)[]): void {
  const latest = useRef(hotkeys);
  latest.current = hotkeys;
  // Before the paint, so that a key works as soon as its button shows.
  useLayoutEffect(() => {
    mounted.push(latest);
    addEventListener("keydown", hideInputMethodKeys, { capture: true });
    addEventListener("keydown", onKeyDown);
    return () => void mounted.splice(mounted.indexOf(latest), 1);
  }, []);
}

/** A key that is held down answers one card, not all of them. */
export function useNoKeyRepeat(): void {
  useEffect(() => {
    const swallow = (event: KeyboardEvent) => {
      const isTyping = (event.target as Element).closest("input:not([type=checkbox]), textarea, [contenteditable]");
      if (event.repeat && /^(?:[a-z]|Enter)$/i.test(event.key) && !isTyping) event.preventDefault();
    };
    addEventListener("keydown", swallow, true);
    return () => removeEventListener("keydown", swallow, true);
  }, []);
}
