import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

const CONTROL =
  "min-w-0 rounded-md border border-control/45 bg-canvas px-2 text-sm shadow-xs hover:border-control disabled:opacity-60 contrast-more:border-control";

export const Input = ({ className, ...props }: ComponentProps<"input">) => (
  <input dir="auto" autoComplete="off" className={clsx(CONTROL, "h-8", className)} {...props} />
);

/** Grows with its text where the browser can. */
export const TextArea = ({ className, ...props }: ComponentProps<"textarea">) => (
  <textarea
    dir="auto"
    rows={3}
    className={clsx(CONTROL, "field-sizing-content min-h-16 py-1.5 leading-relaxed", className)}
    {...props}
  />
);

export const Select = ({ className, ...props }: ComponentProps<"select">) => (
  <select
    className={clsx(
      "chevron h-7 min-w-0 cursor-pointer truncate rounded-md border bg-canvas ps-2 text-sm shadow-xs hover:bg-hover",
      className,
    )}
    {...props}
  />
);

export function Checkbox({ children, className, ...props }: ComponentProps<"input">) {
  return (
    <label className={clsx("inline-flex min-h-6 items-center gap-2", className)}>
      <input type="checkbox" className="size-3.5 shrink-0" {...props} />
      {children}
    </label>
  );
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  children(control: { id: string; "aria-describedby"?: string }): ReactNode;
}

/** A label above a control, and a hint below: `<Field label="Name">{(control) => <Input {...control} />}</Field>`. */
export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}
