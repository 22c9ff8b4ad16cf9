"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Scope } from "@/lib/audit/scope";
import { plural } from "@/lib/memory/text/words";
import { FindingGroup } from "./finding-group";
import { FindingRow } from "./finding-row";
import type { Findings, Listing } from "./use-findings";

interface Props {
  data: Findings;
  scope: Scope;
  listing: Listing;
  showMore(): void;
  /** How many rows show before "more". */
  rows: number;
  /** Stands in for the rows when there are none. */
  calm?: ReactNode;
  /** Actions for the foot of the list. */
  children?: ReactNode;
}

export function FindingList({ data, scope, listing, showMore, rows, calm, children }: Props) {
  const { groups, showsDismissed, dismissed } = data;
  const pressing = groups.filter(({ severity }) => severity !== "info");
  const suggestions = groups.reduce((sum, { severity, count }) => sum + (severity === "info" ? count : 0), 0);
  const show = listing.show === "dismissed" && !showsDismissed ? null : listing.show;
  const shown = showsDismissed || show === "suggestions" ? groups : show === "all" ? pressing : pressing.slice(0, rows);

  const toggle = (name: string, label: string, unfolded: string, isOn = show === name) => (
    <Button variant="quiet" aria-expanded={isOn} onClick={() => listing.set({ show: isOn ? null : name, group: null })}>
      {isOn ? unfolded : label}
    </Button>
  );
  const toggles = [
    !showsDismissed && pressing.length > rows && show !== "suggestions" && "all",
    !showsDismissed && suggestions > 0 && "suggestions",
    dismissed > 0 && "dismissed",
  ];
  return (
    <div tabIndex={-1} className="@container divide-y rounded-lg border outline-none">
      {!shown.length && calm}
      {shown.length > 0 && (
        <ul aria-label={showsDismissed ? "Dismissed findings" : "Findings"} className="divide-y">
          {shown.map((group) =>
            group.count === 1 && group.findings[0] ? (
              <FindingRow key={group.key} finding={group.findings[0]} scope={scope} dismissed={showsDismissed} alone />
            ) : (
              <FindingGroup
                key={group.key}
                {...{ group, scope, showMore }}
                dismissed={showsDismissed}
                isOpen={listing.group === group.key}
                onToggle={() => listing.set({ group: listing.group === group.key ? null : group.key })}
              />
            ),
          )}
        </ul>
      )}
      <div className="flex flex-wrap items-center gap-1 p-1 not-has-[button]:hidden">
        {toggles[0] && toggle("all", `Show ${pressing.length - rows} more`, "Show fewer")}
        {toggles[1] && toggle("suggestions", plural(suggestions, "suggestion"), "Hide suggestions")}
        {toggles[2] && toggle("dismissed", `${dismissed} dismissed`, "Back to open findings")}
        <div className="ms-auto flex flex-wrap gap-1">{children}</div>
      </div>
    </div>
  );
}
