"use client";

import { ClipboardCopy } from "lucide-react";
import { useState } from "react";
import { call } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { copyText, toastError } from "@/components/ui/toast";
import type { Scope } from "@/lib/audit/scope";
import type { GroupView } from "@/lib/server/audit/views";
import { isLost } from "./finding-actions";
import { FindingList } from "./finding-list";
import { FixAllButton } from "./fix-all-button";
import { isUnindexed } from "./unindexed-actions";
import { type Listing, useFindings } from "./use-findings";

const ROWS_AT_FIRST = 3;

/** The top of the page tells of a stranded folder, and of a note that nothing points to. */
const isSaidAbove = (group: GroupView, { file }: Scope) =>
  file ? isUnindexed(group) : group.findings.some(({ rule }) => isLost(rule));

/** With `file`, that file's findings; else those of the folder and its project. */
export function FindingsHere(scope: Scope) {
  return <Findings key={`${scope.folderId} ${scope.projectId} ${scope.file}`} scope={scope} />;
}

function Findings({ scope }: { scope: Scope }) {
  const [state, setState] = useState<Omit<Listing, "set">>({ show: null, group: null });
  const listing: Listing = { ...state, set: (changes) => setState({ ...state, ...changes }) };
  const { data: all, error, showMore } = useFindings(scope, listing);
  if (!all) return error && <Notice tone="error">{error.message}</Notice>;
  const data = all.showsDismissed ? all : { ...all, groups: all.groups.filter((group) => !isSaidAbove(group, scope)) };
  const folderId = scope.file ? undefined : scope.folderId;
  const copyPrompt = folderId && (
    <Button
      variant="quiet"
      icon={ClipboardCopy}
      title="Copy text for Claude Code that asks it to check this memory against the code"
      onClick={() =>
        call("folderPrompt", { ...scope, folderId }).then(
          (text) => copyText(text, "a prompt for Claude Code"),
          toastError,
        )
      }
    >
      Copy as prompt
    </Button>
  );
  if (!data.groups.length && !data.dismissed) return copyPrompt ? <div className="-ms-2.5">{copyPrompt}</div> : null;
  return (
    <section aria-label={scope.file ? "Findings in this file" : "Findings"}>
      <FindingList {...{ data, listing, showMore, scope }} rows={ROWS_AT_FIRST}>
        {copyPrompt}
        {data.repairable > 1 && !data.showsDismissed && <FixAllButton scope={scope} count={data.repairable} />}
      </FindingList>
    </section>
  );
}
