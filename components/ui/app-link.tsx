"use client";

import { useRouter } from "next/navigation";
import type { ComponentProps } from "react";
import { href as addressOf, type Params, useNavigate } from "@/components/data/address";
import { prefetchReader } from "@/components/data/use-call";

interface Props extends ComponentProps<"a"> {
  href: string;
  /** What `href` changes. A page is drawn a moment after its address, so `href` may lack the very last choice. */
  changes?: Params;
}

/**
 * A link within the dashboard. Add the class `link` for one inside text.
 * Not `next/link`: most links change only the query, and for each of those it would fetch the exported page again.
 */
export function AppLink({ href, changes, onClick, ...props }: Props) {
  const navigate = useNavigate();
  const router = useRouter();
  const [path = ""] = href.split("?");
  const prefetch = () => {
    if (path !== location.pathname) router.prefetch(href);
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
        navigate(changes ? addressOf(path, changes, location.search) : href);
      }}
      {...props}
    />
  );
}
