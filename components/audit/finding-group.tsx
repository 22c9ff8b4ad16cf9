"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { lostHref } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { Button, ButtonLink } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import type { Scope } from "@/lib/audit/scope";
import type { GroupView } from "@/lib/server/audit/views";
import { isLost } from "./finding-actions";
import { FindingRow, SeverityIcon } from "./finding-row";
import { FixAllButton } from "./fix-all-button";

interface Props {
  group: GroupView;
  scope: Scope;
  dismissed: boolean;
  isOpen: boolean;
  onToggle(): void;
  showMore(): void;
}

export function FindingGroup({ group, scope, dismissed, isOpen, onToggle, showMore }: Props) {
  const { folders } = useMemory();
  const { heading, why, rule, count, repairable, findings, folderIds, folderCount } = group;
  const names = folderIds.flatMap((id) => folders.get(id)?.name ?? []).join(", ");
  const others = folderCount > folderIds.length ? ` and ${formatNumber(folderCount - folderIds.length)} more` : "";
  return (
    <li>
      <div className="flex items-center gap-2 pe-2">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={onToggle}
          className="flex min-h-10 min-w-0 flex-1 items-center gap-2 py-1.5 ps-3 text-start"
        >
          <SeverityIcon severity={group.severity} />
          <span className="font-medium">{heading}</span>
          <ChevronRight aria-hidden className={clsx("size-3.5 shrink-0 text-muted", isOpen && "rotate-90")} />
          {!scope.folderId && !scope.file && (
            <span className="min-w-0 flex-1 truncate text-muted @max-lg:hidden">{names + others}</span>
          )}
        </button>
        {!dismissed && isLost(rule) && (
          <ButtonLink href={lostHref(folderCount === 1 ? folderIds[0] : null)}>Lost and found</ButtonLink>
        )}
        {!dismissed && <FixAllButton scope={scope} rule={rule} count={repairable} />}
      </div>
      {isOpen && (
        <div className="ps-5.5">
          <p className="px-3 pb-2 text-muted">{why}</p>
          <ul aria-label={heading} className="divide-y border-t">
            {findings.map((finding) => (
              <FindingRow key={finding.id} {...{ finding, scope, dismissed }} />
            ))}
          </ul>
          {findings.length < count && findings.length > 1 && (
            <Button variant="quiet" className="m-1" onClick={showMore}>
              Show more ({formatNumber(count - findings.length)} left)
            </Button>
          )}
        </div>
      )}
    </li>
  );
}
