"use client";

import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Diff } from "@/components/ui/diff";
import { Pending } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";

const OPEN_AT_FIRST = 3;

/** What a change did, to all its files or to one, with a way back to either version. */
export function ChangeDiffs({ changeId, file }: { changeId: string; file?: string }) {
  const { data, error } = useCall("changeDetails", { changeId, file });
  const readOnly = useReadOnly();
  if (!data) return <Pending error={error} />;
  return (
    <div className="flex flex-col gap-2">
      {data.files.map(({ diff, restorable }, position) => (
        <Diff key={diff.file} diff={diff} open={position < OPEN_AT_FIRST}>
          {!readOnly && restorable.length > 0 && (
            <div className="flex flex-wrap gap-1 border-b p-1">
              {restorable.map((side) => (
                <Button key={side} onClick={() => perform("restoreVersion", { changeId, file: diff.file, side })}>
                  Restore the version {side}
                </Button>
              ))}
            </div>
          )}
        </Diff>
      ))}
      {data.moreFiles > 0 && <p className="text-muted">And {plural(data.moreFiles, "more file")}.</p>}
    </div>
  );
}
