"use client";

import { useCall } from "@/components/data/use-call";
import { formatNumber } from "@/components/ui/format";

export function ActivityCount() {
  const { data: count } = useCall("activityCount", {});
  if (!count) return null;
  return (
    <span className="ms-auto rounded-full bg-accent-soft px-1.5 font-medium text-accent text-xs tabular-nums">
      {formatNumber(count)}
      <span className="sr-only"> new</span>
    </span>
  );
}
