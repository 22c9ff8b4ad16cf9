import clsx from "clsx";
import { DropdownMenu } from "radix-ui";
import { useRef } from "react";
import { restoreFocus } from "./focus";
import type { MenuItem } from "./menu";

interface Props {
  items: MenuItem[];
  button: HTMLElement;
  onClose(): void;
}

const focusFirstItem = (menu: HTMLElement | null) => {
  // Radix does this only for a key press that it saw, and it was not loaded then.
  if (menu && document.activeElement?.matches(":focus-visible"))
    requestAnimationFrame(
      () => document.activeElement === menu && menu.querySelector<HTMLElement>("[role=menuitem]")?.focus(),
    );
};

export default function MenuPopup({ items, button, onClose }: Props) {
  const chosen = useRef<MenuItem | null>(null);
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      {/* Only where the popup hangs from: the real button was there before this code loaded. */}
      <DropdownMenu.Trigger className="invisible absolute inset-0" />
      <DropdownMenu.Content
        ref={focusFirstItem}
        align="end"
        sideOffset={4}
        collisionPadding={8}
        aria-labelledby={undefined}
        aria-label={button.ariaLabel ?? button.textContent}
        onInteractOutside={(event) => button.contains(event.target as Node) && event.preventDefault()}
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          // The focus goes back first, so that a dialog knows where to return it.
          restoreFocus(button);
          chosen.current?.run();
        }}
        className="z-50 min-w-44 max-w-[calc(100vw-1rem)] rounded-lg border bg-canvas p-1 shadow-lg"
      >
        {items.map((item) => (
          <DropdownMenu.Item
            key={item.label}
            onSelect={() => {
              chosen.current = item;
            }}
            className={clsx(
              "flex min-h-7 cursor-pointer items-center gap-2 rounded-md px-2 py-1 outline-none data-highlighted:chosen",
              item.danger && "text-danger",
            )}
          >
            {item.icon && <item.icon aria-hidden className="size-3.5 shrink-0" />}
            {item.label}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
