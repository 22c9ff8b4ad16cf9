"use client";

import dynamic from "next/dynamic";
import { useState } from "react";
import { useReadOnly } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import type { Scope } from "@/lib/audit/scope";

const FixAllDialog = dynamic(() => import("./fix-all-dialog"));

interface Props {
  scope: Scope;
  count: number;
  /** Only this rule's findings. */
  rule?: string;
  primary?: boolean;
}

export function FixAllButton({ scope, count, rule, primary }: Props) {
  const [isOpen, setOpen] = useState(false);
  if (useReadOnly()) return null;
  return (
    <>
      {count > 0 && (
        <Button
          variant={primary ? "primary" : "plain"}
          title="Preview the repairs that lose nothing"
          onClick={() => setOpen(true)}
        >
          {rule ? `Fix ${formatNumber(count)}…` : `Fix all (${formatNumber(count)})…`}
        </Button>
      )}
      {isOpen && <FixAllDialog scope={scope} rule={rule} onClose={() => setOpen(false)} />}
    </>
  );
}
