"use client";

import clsx from "clsx";
import { useSyncExternalStore } from "react";
import { useMemory } from "@/components/data/memory";
import { withTilde } from "@/lib/memory/paths";
import { DAY_MS, localMoment } from "@/lib/memory/text/dates";
import { plural } from "@/lib/memory/text/words";

const numbers = new Intl.NumberFormat("en");
const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

export const formatNumber = (value: number) => numbers.format(value);
export const formatDate = (ms: number) => dates.format(localMoment(ms));

/** A month is 30 days, as in the age bands. In a page use `Age`, which keeps up with the clock. */
export function formatAge(ms: number): string {
  const moment = localMoment(ms);
  const minutes = Math.floor((Date.now() - moment) / 60_000);
  const days = Math.floor((Date.now() - moment) / DAY_MS);
  if (days < -1) return "in the future";
  if (days < 1) {
    const hasNoTime = moment === new Date(moment).setHours(0, 0, 0, 0);
    if (hasNoTime) return days < 0 ? "tomorrow" : "today";
    if (minutes < 1) return "just now";
    return `${minutes < 60 ? plural(minutes, "minute") : plural(Math.floor(minutes / 60), "hour")} ago`;
  }
  if (days < 60) return `${plural(days, "day")} ago`;
  return `${days < 730 ? plural(Math.floor(days / 30), "month") : plural(Math.floor(days / 365), "year")} ago`;
}

const TICK_MS = 20_000;

function onTick(listener: () => void): () => void {
  const timer = setInterval(listener, TICK_MS);
  return () => clearInterval(timer);
}

export function Age({ ms, className }: { ms: number; className?: string }) {
  const read = () => formatAge(ms);
  const age = useSyncExternalStore(onTick, read, read);
  return (
    <time dateTime={new Date(ms).toISOString()} title={formatDate(ms)} className={clsx("whitespace-nowrap", className)}>
      {age}
    </time>
  );
}

/** A path with `~` for the home directory. It wraps unless `className` has `truncate`. */
export function Path({ path, className }: { path: string; className?: string }) {
  const { home } = useMemory().about;
  return (
    <bdi dir="ltr" title={path} className={clsx("font-mono text-[0.92em] wrap-anywhere", className)}>
      {withTilde(path, home)}
    </bdi>
  );
}
