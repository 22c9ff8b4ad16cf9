"use client";

import { folderHref, instructionHref, noteHref } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { folderLabel } from "@/components/data/places";
import { AppLink } from "@/components/ui/app-link";
import { Path } from "@/components/ui/format";
import { ToneIcon } from "@/components/ui/states";
import type { Severity } from "@/lib/audit/finding";
import type { Scope } from "@/lib/audit/scope";
import type { FindingView } from "@/lib/server/audit/views";
import { FindingActions } from "./finding-actions";

const NAMES = { error: "Error", warning: "Warning", info: "Suggestion" };

export const SeverityIcon = ({ severity }: { severity: Severity }) => (
  <span className="flex h-5 items-center">
    <ToneIcon tone={severity} />
    <span className="sr-only">{NAMES[severity]}: </span>
  </span>
);

function hrefOf({ folderId, path, file, line, isReadable }: FindingView): string | null {
  if (folderId && path) return noteHref(folderId, path, { line });
  if (folderId && !isReadable) return folderHref(folderId);
  return isReadable ? instructionHref(file, { line }) : null;
}

/** Where a finding is, leaving out what the page around it already says. */
function Where({ finding, scope }: { finding: FindingView; scope: Scope }) {
  const memory = useMemory();
  const { file, path, line, folderId } = finding;
  const folder = memory.folders.get(folderId ?? "");
  const isHere = scope.file === file;
  if (isHere && !line) return null;
  const names = [folder && ((!scope.folderId && !scope.file) || !path) && folderLabel(memory, folder), path];
  const label = isHere ? `Line ${line}` : folder ? names.filter(Boolean).join(" › ") : <Path path={file} />;
  const href = hrefOf(finding);
  return href ? (
    <AppLink
      href={href}
      className="me-2 font-medium underline decoration-control/50 underline-offset-2 hover:text-accent"
    >
      {label}
    </AppLink>
  ) : (
    <span className="me-2">{label}</span>
  );
}

interface Props {
  finding: FindingView;
  scope: Scope;
  dismissed: boolean;
  /** Not under a group's heading, so it shows its own severity and reason. */
  alone?: boolean;
}

export function FindingRow({ finding, scope, dismissed, alone }: Props) {
  const href = scope.file === finding.file ? null : hrefOf(finding);
  return (
    <li className="flex flex-wrap items-center justify-end gap-x-3 gap-y-1 py-1.5 ps-3 pe-2">
      <div className="flex min-w-0 flex-1 basis-64 gap-2">
        {alone && <SeverityIcon severity={finding.severity} />}
        <div className="min-w-0 leading-5 wrap-anywhere">
          <p>
            <Where finding={finding} scope={scope} />
            <bdi>{finding.message}</bdi>
          </p>
          {alone && <p className="text-muted text-xs leading-4.5">{finding.why}</p>}
        </div>
      </div>
      <FindingActions {...{ finding, dismissed, href }} inPalette={scope.folderId === finding.folderId} />
    </li>
  );
}
