"use client";

import { useEffect, useRef } from "react";
import { useAddress } from "@/components/data/address";
import { Input } from "@/components/ui/fields";

/** The address's `q`. The field keeps its own text, since the address follows a moment behind the keys. */
export function QueryInput({ label }: { label: string }) {
  const address = useAddress();
  const field = useRef<HTMLInputElement>(null);
  const query = address.get("q") ?? "";
  useEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = query;
  }, [query]);
  return (
    <Input
      ref={field}
      type="search"
      aria-label={label}
      placeholder={label}
      className="h-7! min-w-40 flex-1"
      onChange={({ target }) => address.set({ q: target.value, page: null, change: null }, { replace: true })}
    />
  );
}
