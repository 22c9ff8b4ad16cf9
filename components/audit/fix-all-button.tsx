"use client";

import { useState } from "react";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import type { Scope } from "@/lib/audit/scope";

interface Props {
  scope: Scope;
  count: number;
  /** Only this rule's findings. */
  rule?: string;
  primary?: boolean;
}

export function FixAllButton({ scope, count, rule, primary }: Props) {
  const [isBusy, setBusy] = useState(false);
  if (useReadOnly() || !count) return null;
  const fix = () => {
    if (isBusy) return;
    setBusy(true);
    perform("fixAll", { scope, rule }).finally(() => setBusy(false));
  };
  return (
    <Button
      variant={primary ? "primary" : "plain"}
      title="Preview the repairs that lose nothing"
      aria-busy={isBusy}
      className="aria-busy:cursor-progress"
      onClick={fix}
    >
      {rule ? `Fix ${formatNumber(count)}…` : `Fix all (${formatNumber(count)})…`}
    </Button>
  );
}
