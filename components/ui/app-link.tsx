"use client";

import { useRouter } from "next/navigation";
import type { ComponentProps } from "react";
import { useNavigate } from "@/components/data/address";
import { prefetchReader } from "@/components/data/use-call";

/**
 * A link within the dashboard. Add the class `link` for one inside text.
 * Not `next/link`: most links change only the query, and for each of those it would fetch the exported page again.
 */
export function AppLink({ href, onClick, ...props }: ComponentProps<"a"> & { href: string }) {
  const navigate = useNavigate();
  const router = useRouter();
  const prefetch = () => {
    if (href.split("?")[0] !== location.pathname) router.prefetch(href);
    prefetchReader(href);
  };
  return (
    <a
      href={href}
      onPointerEnter={prefetch}
      onFocus={prefetch}
      onClick={(event) => {
        onClick?.(event);
        if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        prefetchReader(href);
        navigate(href);
      }}
      {...props}
    />
  );
}
