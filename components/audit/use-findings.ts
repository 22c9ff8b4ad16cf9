import { useEffect, useState } from "react";
import type { CallOutput } from "@/components/data/api";
import { useCall } from "@/components/data/use-call";
import type { Scope } from "@/lib/audit/scope";

const PAGE = 20;

export type Findings = CallOutput<"findings">;

/** What a list of findings has unfolded. */
export interface Listing {
  /** "all", "suggestions" or "dismissed"; anything else is the short list. */
  show: string | null;
  /** The key of the open group. */
  group: string | null;
  set(changes: { show?: string | null; group?: string | null }): void;
}

export function useFindings(scope: Scope, { show, group, set }: Listing) {
  const [grown, setGrown] = useState({ group, limit: PAGE });
  const limit = grown.group === group ? grown.limit : PAGE;
  const input = { scope, dismissed: show === "dismissed", open: group, limit };
  const { data, error, isFetching } = useCall("findings", input, { keep: true });
  // Once the last dismissed finding is back, the list returns to the open ones for good.
  const isSpent = input.dismissed && !isFetching && data?.dismissed === 0;
  useEffect(() => {
    if (isSpent) set({ show: null });
  }, [isSpent, set]);
  return { data, error, showMore: () => setGrown({ group, limit: limit + 5 * PAGE }) };
}
