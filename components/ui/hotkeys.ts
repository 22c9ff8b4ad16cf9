import { useEffect, useRef } from "react";

export interface Hotkey {
  /** As `KeyboardEvent.key`, with `mod+` in front for Ctrl or Cmd. */
  key: string;
  /** For the list of keys and the command palette. */
  label: string;
  run(): unknown;
  /** Also while the focus is in a field or a dialog. */
  everywhere?: boolean;
}

const mounted: { current: Hotkey[] }[] = [];

/** The keys that work right now; where two share a key, the one mounted last. */
export const activeHotkeys = () => [
  ...new Map(mounted.flatMap(({ current }) => current).map((hotkey) => [hotkey.key, hotkey])).values(),
];

export const keyLabel = (key: string) =>
  key
    .replace("mod+", /Mac|iP/.test(navigator.platform) ? "⌘ " : "Ctrl ")
    .replace(/\b[a-z]$/, (letter) => letter.toUpperCase());

/** Single keys can be switched off, for people whose speech or switch input would set them off. */
export const singleKeys = {
  get: () => localStorage.getItem("single-keys") !== "off",
  set: (on: boolean) => localStorage.setItem("single-keys", on ? "on" : "off"),
};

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

/** Binds keys while the component is mounted. `?` lists them and the command palette offers them. */
export function useHotkeys(hotkeys: Hotkey[]): void {
  const latest = useRef(hotkeys);
  latest.current = hotkeys;
  useEffect(() => {
    mounted.push(latest);
    addEventListener("keydown", onKeyDown);
    return () => void mounted.splice(mounted.indexOf(latest), 1);
  }, []);
}
