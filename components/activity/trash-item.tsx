"use client";

import { useState } from "react";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Age } from "@/components/ui/format";
import { MaskedText } from "@/components/ui/masked-text";
import { Badge, Pending } from "@/components/ui/states";
import { baseName } from "@/lib/memory/paths";
import type { TrashRow } from "@/lib/server/activity/views";
import { Disclosure, Where } from "./row-parts";

export function TrashItem({ row, onDiscard }: { row: TrashRow; onDiscard(): void }) {
  const [isOpen, setOpen] = useState(false);
  const { changeId, file, at, by, place, onlyInTranscript } = row;
  const { data, error } = useCall("trashedText", isOpen ? { changeId, file } : null);
  const readOnly = useReadOnly();
  const event = onlyInTranscript ? "Claude last wrote it" : by === "dashboard" ? "you deleted it" : "found deleted";
  return (
    <li className="px-3 py-1">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Disclosure isOpen={isOpen} onClick={() => setOpen(!isOpen)}>
          <span className="min-w-0 font-medium wrap-anywhere">{baseName(file)}</span>
          <Where place={place} />
          <span className="text-muted text-xs">
            {event} <Age ms={Date.parse(at)} />
          </span>
          {onlyInTranscript && (
            <Badge title="The last version that a transcript shows. It may have changed after that.">
              Only in a transcript
            </Badge>
          )}
        </Disclosure>
        {!readOnly && (
          <>
            <Button variant="quiet" onClick={onDiscard}>
              Delete for good
            </Button>
            <Button onClick={() => perform("restoreFromTrash", { items: [{ changeId, file }] })}>Restore</Button>
          </>
        )}
      </div>
      {isOpen && !data && <Pending error={error} />}
      {isOpen && data && (
        <div className="my-1">
          <MaskedText {...data} />
        </div>
      )}
    </li>
  );
}
