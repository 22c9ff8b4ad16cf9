"use client";

import clsx from "clsx";
import { instructionHref, noteHref } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Age } from "@/components/ui/format";
import { Badge, Pending } from "@/components/ui/states";
import { copyText } from "@/components/ui/toast";
import { baseName } from "@/lib/memory/paths";
import type { FindingView } from "@/lib/server/audit/views";

const HOUR_MS = 3_600_000;

interface Props {
  finding: FindingView;
  onClose(): void;
  onDismiss(): void;
}

/** Two files, or a line of each, side by side, with the words that only one has marked. */
export default function PairDialog({ finding: { id, message, prompt }, onClose, onDismiss }: Props) {
  const { data: sides, error } = useCall("findingPair", { id });
  const readOnly = useReadOnly();
  const footer = (
    <>
      {prompt && (
        <Button variant="quiet" className="me-auto" onClick={() => copyText(prompt, "a prompt for Claude Code")}>
          Copy as prompt
        </Button>
      )}
      {!readOnly && <Button onClick={onDismiss}>Keep both</Button>}
      <Button onClick={onClose}>Close</Button>
    </>
  );
  return (
    <Dialog wide title="Compare" onClose={onClose} footer={footer}>
      <p className="text-muted wrap-anywhere">{message} Words that only one has are marked.</p>
      {!sides && <Pending error={error} />}
      <div className="grid gap-3 sm:grid-cols-2">
        {sides?.map(({ file, line, place, writtenMs, mayBeOlder, labels, parts }) => (
          <section
            key={`${file}:${line}`}
            aria-label={line ? `${file}, line ${line}` : file}
            className="panel flex min-w-0 flex-col"
          >
            <h3 className="flex gap-3 border-b bg-surface px-3 py-1.5">
              <span title={file} className="min-w-0 flex-1 font-medium wrap-anywhere">
                {baseName(file)}
                {line && <span className="font-normal text-muted">, line {line}</span>}
              </span>
              {!mayBeOlder && sides.some((other) => writtenMs - other.writtenMs > HOUR_MS) && <Badge>Newer</Badge>}
              <Age ms={writtenMs} className="text-muted" />
            </h3>
            <pre dir="auto" className="flex-1 whitespace-pre-wrap p-3 font-mono text-xs leading-5 wrap-anywhere">
              {parts.map(({ text, differs }, i) => (differs ? <mark key={i}>{text}</mark> : text))}
            </pre>
            <div className={clsx("flex flex-wrap gap-2 border-t p-2 empty:hidden", readOnly && "hidden")}>
              {labels.map((label) => (
                <Button key={label} className="max-w-full" onClick={() => perform("fixFinding", { id, label })}>
                  <span className="truncate">{label}</span>
                </Button>
              ))}
              <ButtonLink
                href={place ? noteHref(place.folderId, place.path, { edit: 1 }) : instructionHref(file, { edit: 1 })}
                onClick={onClose}
              >
                Edit
              </ButtonLink>
            </div>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
