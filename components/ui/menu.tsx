"use client";

import type { LucideIcon } from "lucide-react";
import { type ComponentProps, cloneElement, type ReactElement, useState } from "react";
import type Popup from "./menu-popup";
import { toastError } from "./toast";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  run(): unknown;
}

const loadPopup = () => import("./menu-popup");

/** `children` is the button that opens it. The popup's code loads on first use: it is a sixth of a page's script. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactElement<ComponentProps<"button">> }) {
  const [open, setOpen] = useState<{ Popup: typeof Popup; button: HTMLElement } | null>(null);
  const show = (button: HTMLElement) =>
    loadPopup().then((module) => setOpen({ Popup: module.default, button }), toastError);
  return (
    <div className="relative inline-flex shrink-0">
      {cloneElement(children, {
        "aria-haspopup": "menu",
        "aria-expanded": open !== null,
        onFocus: loadPopup,
        onPointerEnter: loadPopup,
        onClick: (event) => (open ? setOpen(null) : show(event.currentTarget)),
        onKeyDown(event) {
          if (event.key !== "ArrowDown") return;
          event.preventDefault();
          void show(event.currentTarget);
        },
      })}
      {open && <open.Popup items={items} button={open.button} onClose={() => setOpen(null)} />}
    </div>
  );
}
