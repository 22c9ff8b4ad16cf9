"use client";

import clsx from "clsx";
import { useMemory } from "@/components/data/memory";
import { withTilde } from "@/lib/memory/paths";
import { DAY_MS } from "@/lib/memory/text/dates";
import { plural } from "@/lib/memory/text/words";

const numbers = new Intl.NumberFormat("en");
const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

export const formatNumber = (value: number) => numbers.format(value);
export const formatDate = (ms: number) => dates.format(ms);

export function formatAge(ms: number): string {
  const days = Math.floor((Date.now() - ms) / DAY_MS);
  if (days < -1) return "in the future";
  if (days < 1) {
    const minutes = Math.floor((Date.now() - ms) / 60_000);
    return minutes < 1
      ? "just now"
      : `${minutes < 60 ? plural(minutes, "minute") : plural(Math.floor(minutes / 60), "hour")} ago`;
  }
  if (days < 60) return `${plural(days, "day")} ago`;
  return `${days < 730 ? plural(Math.floor(days / 30.4) || 1, "month") : plural(Math.floor(days / 365), "year")} ago`;
}

export const Age = ({ ms, className }: { ms: number; className?: string }) => (
  <time dateTime={new Date(ms).toISOString()} title={formatDate(ms)} className={clsx("whitespace-nowrap", className)}>
    {formatAge(ms)}
  </time>
);

/** A path with `~` for the home directory. It wraps unless `className` has `truncate`. */
export function Path({ path, className }: { path: string; className?: string }) {
  const { home } = useMemory().about;
  return (
    <bdi dir="ltr" title={path} className={clsx("font-mono text-[0.92em] wrap-anywhere", className)}>
      {withTilde(path, home)}
    </bdi>
  );
}
