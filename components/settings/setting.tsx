import { type ReactNode, useId } from "react";

interface Props {
  label: string;
  hint?: string;
  children(control: { id: string; "aria-describedby"?: string }): ReactNode;
}

/** One row of a `panel divide-y`: what the setting is, and its control at the end. */
export function Setting({ label, hint, children }: Props) {
  const id = useId();
  return (
    <div className="flex min-h-11 items-center gap-4 px-3 py-1.5">
      <div className="min-w-0 flex-1">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {hint && (
          <p id={`${id}-hint`} className="text-muted text-xs">
            {hint}
          </p>
        )}
      </div>
      <div className="flex shrink-0 items-center gap-2">
        {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      </div>
    </div>
  );
}
