"use client";

import clsx from "clsx";
import { type ReactNode, useId, useState } from "react";
import { baseName } from "@/lib/memory/paths";
import { maskerOf } from "@/lib/memory/text/mask";
import { plural } from "@/lib/memory/text/words";
import type { FileDiff } from "@/lib/server/preview/file-diff";
import type { Preview } from "@/lib/server/preview/preview";
import { Path } from "./format";
import { MeterChange } from "./meter";
import { RevealSecrets, useMask } from "./secrets";
import { Badge, Notice } from "./states";

const OPEN_AT_FIRST = 6;
const OUTLINED = 12;
const ACTIONS = { create: "New", edit: "Changed", delete: "Deleted", move: "Moved" };

export function DiffLines({
  diff: { hunks, remark, secrets },
}: {
  diff: Pick<FileDiff, "hunks" | "remark" | "secrets">;
}) {
  const id = useId();
  const mask = useMask(id, secrets);
  const hide = maskerOf(secrets ?? []);
  const showsSecret = Boolean(secrets?.length) && hunks.some(({ lines }) => lines.some((line) => hide(line) !== line));
  return (
    <div className="divide-y divide-dashed font-mono text-xs leading-5">
      {showsSecret && (
        <div className="p-1 font-sans">
          <RevealSecrets id={id} />
        </div>
      )}
      {hunks.map(({ oldStart, lines }) => (
        <div key={oldStart} className="py-1">
          {lines.map((line, i) => (
            <div
              key={i}
              className={clsx(
                "flex gap-2 px-3",
                line[0] === "+" ? "bg-ok-soft" : line[0] === "-" ? "bg-danger-soft" : "text-muted",
              )}
            >
              <span className="w-2 shrink-0 select-none">{line[0]}</span>
              <span dir="auto" className="min-h-5 min-w-0 whitespace-pre-wrap wrap-anywhere">
                {mask(line.slice(1))}
              </span>
            </div>
          ))}
        </div>
      ))}
      {remark && <p className="px-3 py-2 font-sans text-muted">{remark}</p>}
    </div>
  );
}

/** One file's diff under a header that folds it. */
export function Diff({ diff, open = true, children }: { diff: FileDiff; open?: boolean; children?: ReactNode }) {
  const [isOpen, setOpen] = useState(open);
  const { action, file, movedTo } = diff;
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)} className="panel shrink-0">
      <summary className="bg-surface px-3 py-1.5">
        <span className="me-2 font-medium wrap-anywhere">{baseName(file)}</span>
        <Badge>{movedTo ? ACTIONS.move : ACTIONS[action]}</Badge>
        <span className="block ps-3 text-muted text-xs">
          <Path path={file} />
          {movedTo && (
            <>
              {" "}
              → <Path path={movedTo} />
            </>
          )}
        </span>
      </summary>
      {isOpen && children}
      {isOpen && <DiffLines diff={diff} />}
    </details>
  );
}

/** All that a plan would do: its notices, each file's diff, and each index's meter. */
export function PlanPreview({ preview: { notices, outline, files, moreFiles } }: { preview: Preview }) {
  return (
    <div className="flex flex-col gap-3">
      {outline.length > 0 && (
        <ul aria-label="What it does" className="list-disc space-y-0.5 ps-5 wrap-anywhere">
          {outline.slice(0, OUTLINED).map((line) => (
            <li key={line}>{line}</li>
          ))}
          {outline.length > OUTLINED && <li>And {plural(outline.length - OUTLINED, "more repair")}</li>}
        </ul>
      )}
      {notices.length > 0 && (
        <Notice tone="warning">
          <ul className={notices.length > 1 ? "list-disc space-y-1 ps-4" : undefined}>
            {notices.map((notice) => (
              <li key={notice}>{notice}</li>
            ))}
          </ul>
        </Notice>
      )}
      {!files.length && <p className="text-muted">There is nothing to change.</p>}
      {files.map((file, i) => (
        <Diff key={file.file} diff={file} open={i < OPEN_AT_FIRST}>
          {file.budget && (
            <div className="border-b p-3">
              <MeterChange {...file.budget} />
            </div>
          )}
        </Diff>
      ))}
      {moreFiles > 0 && <p className="text-muted">And {plural(moreFiles, "more file")}.</p>}
    </div>
  );
}
