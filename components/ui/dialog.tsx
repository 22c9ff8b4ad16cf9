"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { restoreFocus } from "./focus";

const DOUBLE_CLICK_MS = 500;

interface Props {
  title: string;
  onClose(): void;
  /** Runs once it is gone and has given the focus back. */
  onClosed?(): void;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  wide?: boolean;
  /** No header and no padding; the title is for screen readers only. */
  bare?: boolean;
  children: ReactNode;
}

/** Open while it is rendered. Focus starts on `[data-autofocus]`, else the first field, and returns on closing. */
export function Dialog({ title, onClose, onClosed, footer, wide, bare, children }: Props) {
  const [opener] = useState(() => document.activeElement);
  const [openedAt] = useState(() => performance.now());
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Radix.Content
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            const content = event.target as HTMLElement;
            const first =
              content.querySelector<HTMLElement>("[data-autofocus]:enabled") ??
              content.querySelector<HTMLElement>("input, textarea, select");
            event.preventDefault();
            (first ?? content).focus();
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            restoreFocus(opener);
            onClosed?.();
          }}
          // The second half of a double click on the button that opened it lands outside.
          onPointerDownOutside={(event) =>
            event.detail.originalEvent.timeStamp - openedAt < DOUBLE_CLICK_MS && event.preventDefault()
          }
          onInteractOutside={(event) => (event.target as Element).closest("[data-toasts]") && event.preventDefault()}
          className={clsx(
            "fixed inset-x-3 top-[8dvh] z-40 mx-auto flex max-h-[84dvh] flex-col overflow-hidden rounded-xl border bg-canvas shadow-2xl",
            wide ? "max-w-4xl" : "max-w-xl",
          )}
        >
          <div className={bare ? "sr-only" : "flex items-center gap-3 border-b py-2.5 ps-4 pe-2.5"}>
            <Radix.Title className="min-w-0 flex-1 font-semibold text-base wrap-anywhere">{title}</Radix.Title>
            {!bare && <Button variant="quiet" icon={X} aria-label="Close" onClick={onClose} />}
          </div>
          <div
            tabIndex={bare ? undefined : 0}
            className={clsx("flex min-h-0 flex-col", !bare && "gap-3 overflow-y-auto p-4 *:shrink-0")}
          >
            {children}
          </div>
          {footer && (
            <div className="flex flex-wrap items-center justify-end gap-2 border-t bg-surface px-4 py-2.5">
              {footer}
            </div>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface ConfirmProps extends Pick<Props, "title" | "onClose" | "children"> {
  /** The label of the button that goes ahead. */
  action: string;
  onConfirm(): void;
}

/** A question before something is lost. Enter cancels. */
export function ConfirmDialog({ title, action, onConfirm, onClose, children }: ConfirmProps) {
  const footer = (
    <>
      <Button data-autofocus onClick={onClose}>
        Cancel
      </Button>
      <Button variant="danger" onClick={onConfirm}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} footer={footer}>
      <p>{children}</p>
    </Dialog>
  );
}
