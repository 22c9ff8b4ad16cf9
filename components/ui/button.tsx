import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { AppLink } from "./app-link";

const VARIANTS = {
  plain: "border bg-canvas shadow-xs hover:bg-hover",
  primary: "bg-accent text-on-accent hover:brightness-110",
  danger: "border bg-canvas text-danger shadow-xs hover:bg-danger-soft",
  quiet: "text-muted hover:bg-hover hover:text-ink",
};

interface Look {
  variant?: keyof typeof VARIANTS;
  icon?: LucideIcon;
  /** The key that does the same, shown in the button. Bind it with `useHotkeys`. */
  hotkey?: string;
  className?: string;
  children?: ReactNode;
}

function dress({ variant = "plain", icon: Icon, hotkey, className, children }: Look) {
  return {
    className: clsx(
      "inline-flex h-7 max-w-full shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium text-sm disabled:opacity-50",
      children ? "px-2.5" : "w-7",
      VARIANTS[variant],
      className,
    ),
    "aria-keyshortcuts": hotkey,
    children: (
      <>
        {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
        {typeof children === "string" ? <span className="truncate">{children}</span> : children}
        {hotkey && <Key hidden>{hotkey.length === 1 ? hotkey.toUpperCase() : hotkey}</Key>}
      </>
    ),
  };
}

/** With only an icon, give it an `aria-label`. */
export function Button({ variant, icon, hotkey, className, children, ...props }: Look & ComponentProps<"button">) {
  return (
    <button
      type="button"
      title={props["aria-label"]}
      {...props}
      {...dress({ variant, icon, hotkey, className, children })}
    />
  );
}

export function ButtonLink({
  variant,
  icon,
  hotkey,
  className,
  children,
  ...props
}: Look & ComponentProps<typeof AppLink>) {
  return <AppLink title={props["aria-label"]} {...props} {...dress({ variant, icon, hotkey, className, children })} />;
}

export function Key({ children, hidden }: { children: ReactNode; hidden?: boolean }) {
  return (
    <kbd
      aria-hidden={hidden}
      className={clsx(
        "min-w-4.5 rounded-sm border border-current/25 px-1 text-center font-normal font-sans text-[0.6875rem] leading-4",
        hidden && "max-sm:hidden",
      )}
    >
      {children}
    </kbd>
  );
}
