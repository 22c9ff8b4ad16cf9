import { Search } from "lucide-react";
import { usePathname } from "next/navigation";
import { type KeyboardEvent, useEffect, useRef } from "react";
import type { useAddressText } from "@/components/data/use-address-text";
import { Input } from "@/components/ui/fields";
import { useHotkeys } from "@/components/ui/hotkeys";
import type { Opening } from "./use-opening";

interface Props {
  field: ReturnType<typeof useAddressText>;
  opening: Opening;
  isAcrossProjects: boolean;
}

/** Enter opens the best match, and the arrows step through the others. */
export function SearchBox({ field, opening, isAcrossProjects }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const isSearchPage = usePathname() === "/search";
  useEffect(() => {
    if (isSearchPage) input.current?.focus();
  }, [isSearchPage]);
  useHotkeys([{ key: "/", label: "Search", overrides: true, run: () => input.current?.select() }]);

  /** The text for which a key last opened a row. */
  const steppedIn = useRef<string>(null);
  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const by = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    if (steppedIn.current === field.value && opening.current >= 0) opening.step(by);
    else opening.openFirst();
    steppedIn.current = field.value;
  }
  const label = isAcrossProjects ? "Search notes, indexes and instruction files" : "Search this memory";
  return (
    <div className="relative flex min-w-32 flex-1 items-center md:max-w-72">
      <Search aria-hidden className="pointer-events-none absolute start-2 size-3.5 text-muted" />
      <Input
        ref={input}
        id="search"
        type="search"
        aria-label={label}
        title={`${label}. Put a phrase in double quotes.`}
        placeholder="Search"
        maxLength={1000}
        className="h-7! w-full ps-7"
        {...field}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
