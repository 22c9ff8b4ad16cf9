"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { createStore } from "@/components/data/store";
import { messageOf } from "@/lib/memory/errors";
import { Button } from "./button";
import { useHotkeys } from "./hotkeys";

const SHOWN_MS = 10_000;

interface Toast {
  message: string;
  isError?: boolean;
  action?: { label: string; run(): unknown };
}

const current = createStore<Toast | null>(null);

/** One at a time: a new toast replaces the last. */
export const toast = (message: string, options: Omit<Toast, "message"> = {}) => current.set({ message, ...options });
export const toastError = (error: unknown) => toast(messageOf(error), { isError: true });

export const copyText = (text: string, what: string) =>
  navigator.clipboard.writeText(text).then(() => toast(`Copied ${what}.`), toastError);

const footHeight = createStore(0);

/** A ref for a bar at the foot of the window, so that a toast shows above its buttons. */
export function keepToastAbove(bar: HTMLElement) {
  const observer = new ResizeObserver(() => footHeight.set(bar.offsetHeight));
  observer.observe(bar);
  return () => {
    observer.disconnect();
    footHeight.set(0);
  };
}

export function Toaster() {
  const marginBottom = footHeight.useValue();
  const shown = current.useValue();
  const [heldOn, setHeldOn] = useState<Toast | null>(null);
  useEffect(() => {
    if (!shown || shown.isError || heldOn === shown) return;
    const timer = setTimeout(() => current.set(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown, heldOn]);
  const act = () => {
    current.set(null);
    shown?.action?.run();
  };
  useHotkeys(shown?.action ? [{ key: "mod+z", label: shown.action.label, run: act }] : []);

  const hold = () => setHeldOn(shown);
  const release = () => setHeldOn(null);
  return (
    <section
      data-toasts
      aria-label="Messages"
      aria-live="polite"
      onPointerEnter={hold}
      onPointerLeave={release}
      onFocus={hold}
      onBlur={release}
      style={{ marginBottom }}
      className="pointer-events-none fixed inset-x-3 bottom-4 z-50 flex justify-center"
    >
      {shown && (
        <div
          role={shown.isError ? "alert" : "status"}
          className={clsx(
            "pointer-events-auto flex max-w-xl items-center gap-2 rounded-lg border py-1.5 ps-3.5 pe-1.5 shadow-lg",
            shown.isError ? "border-danger/40 bg-danger-soft" : "border-control/50 bg-canvas",
          )}
        >
          <p className="me-1 min-w-0 wrap-anywhere">{shown.message}</p>
          {shown.action && <Button onClick={act}>{shown.action.label}</Button>}
          <Button variant="quiet" icon={X} aria-label="Dismiss message" onClick={() => current.set(null)} />
        </div>
      )}
    </section>
  );
}
