"use client";

import { ClipboardCopy, Ellipsis, EyeOff } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { lostHref } from "@/components/data/address";
import { call } from "@/components/data/api";
import { refresh } from "@/components/data/live";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button, ButtonLink } from "@/components/ui/button";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { copyText, toast, toastError } from "@/components/ui/toast";
import type { FindingView } from "@/lib/server/audit/views";
import { FitIndexButton } from "./fit-index-button";

const PairDialog = dynamic(() => import("./pair-dialog"));

export const isLost = (rule: string) => rule === "missing-project" || rule === "stranded-folder";

async function applyFix({ id }: FindingView, { label, purges }: FindingView["fixes"][number]) {
  // A redaction cannot be undone, so its toast must not offer that.
  const applied = await perform("fixFinding", { id, label }, purges ? { message: false } : {});
  if (applied && purges) toast("Redacted here and in history. Transcripts may still hold the value: rotate it.");
}

async function setDismissed(id: string, dismissed: boolean) {
  try {
    await call("dismissFinding", { id, dismissed });
    await refresh();
    const action = { label: "Undo", run: () => setDismissed(id, !dismissed) };
    toast(dismissed ? "Dismissed until its file changes." : "Brought back.", { action });
  } catch (error) {
    toastError(error);
  }
}

interface Props {
  finding: FindingView;
  dismissed: boolean;
  /** The page of the finding's file, unless that is this one. */
  href: string | null;
  /** On a page that is about the finding's folder. */
  inPalette?: boolean;
}

/** The likeliest action as a button, and the others in a menu. */
export function FindingActions({ finding, dismissed, href, inPalette }: Props) {
  const readOnly = useReadOnly();
  const [isComparing, setComparing] = useState(false);
  const { id, rule, folderId, isPair, prompt, absentPath } = finding;
  const trashed = useCall("inTrash", folderId && absentPath && !readOnly ? { folderId, path: absentPath } : null).data;
  if (dismissed) return !readOnly && <Button onClick={() => setDismissed(id, false)}>Bring back</Button>;

  const fixes = readOnly || isPair ? [] : finding.fixes;
  // Among many equal choices, such as the four types, none is the likeliest.
  const first = fixes.length > 2 || trashed ? undefined : fixes[0];
  const rest = fixes.filter((fix) => fix !== first);
  const items: MenuItem[] = [
    ...rest.map((fix) => ({ label: fix.label, run: () => applyFix(finding, fix) })),
    ...(prompt
      ? [{ label: "Copy as prompt", icon: ClipboardCopy, run: () => copyText(prompt, "a prompt for Claude Code") }]
      : []),
    ...(readOnly ? [] : [{ label: "Dismiss", icon: EyeOff, run: () => setDismissed(id, true) }]),
  ];

  const main = () => {
    if (isPair) return <Button onClick={() => setComparing(true)}>Compare…</Button>;
    if (trashed)
      return <Button onClick={() => perform("restoreFromTrash", { items: [trashed] })}>Restore the note</Button>;
    if (isLost(rule)) return <ButtonLink href={lostHref(folderId)}>Lost and found</ButtonLink>;
    if (first?.action === "fit-index" && folderId) return <FitIndexButton {...{ folderId, inPalette }} />;
    if (!first) return href && <ButtonLink href={href}>Open</ButtonLink>;
    return (
      <Button title={first.label} onClick={() => applyFix(finding, first)}>
        <span className="max-w-56 truncate">{first.label}</span>
      </Button>
    );
  };
  return (
    <div className="flex items-center gap-1">
      {main()}
      {items.length > 0 && (
        <Menu items={items}>
          <Button variant="quiet" icon={Ellipsis} aria-label="More actions" />
        </Menu>
      )}
      {isComparing && (
        <PairDialog finding={finding} onClose={() => setComparing(false)} onDismiss={() => setDismissed(id, true)} />
      )}
    </div>
  );
}
