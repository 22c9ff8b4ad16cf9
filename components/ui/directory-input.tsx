"use client";

import clsx from "clsx";
import { type ComponentProps, type KeyboardEvent, useId, useState } from "react";
import { useCall } from "@/components/data/use-call";
import { Input } from "./fields";

interface Props extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string;
  onChange(value: string): void;
}

/** A path on this machine, with completion: arrows choose and Enter accepts. The value may start with `~` and end in a slash. */
export function DirectoryInput({ value, onChange, className, ...props }: Props) {
  const listId = useId();
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const { data } = useCall("completeDirectory", isOpen ? { typed: value } : null, { keep: true });
  // A list that only repeats what is typed would cover the button below for nothing.
  const isComplete = data?.length === 1 && data[0]?.replace(/[\\/]$/, "") === value;
  const options = (isOpen && !isComplete && data) || [];

  function change(next: string) {
    onChange(next);
    setActive(-1);
    setOpen(true);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = event.key === "Enter" ? options[active] : undefined;
    if (step || chosen) event.preventDefault();
    if (chosen) change(chosen);
    else if (step) {
      setOpen(true);
      setActive(Math.max(-1, Math.min(options.length - 1, active + step)));
    } else if (event.key === "Enter" || event.key === "Escape") setOpen(false);
  }

  return (
    <div className={clsx("relative flex min-w-0 flex-col", className)}>
      <Input
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={options.length > 0}
        aria-controls={listId}
        aria-activedescendant={options[active] ? `${listId}-${active}` : undefined}
        dir="ltr"
        spellCheck={false}
        placeholder="~/code/project"
        className="font-mono"
        {...props}
        value={value}
        onChange={(event) => change(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => setOpen(false)}
      />
      <div
        id={listId}
        role="listbox"
        aria-label="Directories"
        tabIndex={-1}
        hidden={!options.length}
        onMouseDown={(event) => event.preventDefault()}
        className="absolute inset-x-0 top-full z-10 mt-1 max-h-44 overflow-y-auto rounded-lg border bg-canvas p-1 shadow-lg"
      >
        {options.map((option, i) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the input keeps the focus and takes the keys.
          <div
            key={option}
            id={`${listId}-${i}`}
            role="option"
            tabIndex={-1}
            aria-selected={i === active}
            ref={i === active ? (element) => element?.scrollIntoView({ block: "nearest" }) : undefined}
            onClick={() => change(option)}
            className="cursor-default truncate rounded-md px-2 py-1 font-mono text-xs hover:bg-hover aria-selected:bg-accent-soft"
          >
            {option}
          </div>
        ))}
      </div>
    </div>
  );
}
