"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ComponentProps } from "react";
import { useMemory } from "@/components/data/memory";
import { folderLabel } from "@/components/data/places";
import { Button } from "@/components/ui/button";
import { Path } from "@/components/ui/format";
import { languageOf } from "@/components/ui/language";
import { baseName } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import type { ChangeRow } from "@/lib/server/activity/views";

/** The part of a row that opens and closes it. */
export function Disclosure({ isOpen, children, ...props }: { isOpen: boolean } & ComponentProps<"button">) {
  return (
    <button
      type="button"
      aria-expanded={isOpen}
      className="flex min-h-7 min-w-48 flex-1 scroll-my-24 flex-wrap items-center gap-x-2 text-start max-sm:min-w-full"
      {...props}
    >
      <ChevronRight aria-hidden className={clsx("size-3.5 shrink-0 text-muted", isOpen && "rotate-90")} />
      {children}
    </button>
  );
}

/** What a change says, or else what was done. */
export function Summary({ row: { learned, summary } }: { row: ChangeRow }) {
  if (!learned) return <span className="min-w-0 font-medium wrap-anywhere">{summary}</span>;
  return (
    <span className="min-w-0 wrap-anywhere">
      <span className="font-semibold">{learned.verb}:</span> <bdi lang={languageOf(learned.text)}>{learned.text}</bdi>
      {learned.moreLines > 0 && <span className="text-muted"> and {plural(learned.moreLines, "more line")}</span>}
    </span>
  );
}

/** The folder's name, or the directory when the dashboard does not list it. */
export function Where({ place: { file, folderId } }: Pick<ChangeRow, "place">) {
  const memory = useMemory();
  const folder = memory.folders.get(folderId ?? "");
  return (
    <span className="min-w-0 text-muted wrap-anywhere">
      {folder ? folderLabel(memory, folder) : <Path path={file.slice(0, -baseName(file).length - 1)} />}
    </span>
  );
}

export function Pager({ page, pages, onPage }: { page: number; pages: number; onPage(page: number): void }) {
  if (pages < 2) return null;
  return (
    <nav aria-label="Pages" className="flex items-center justify-center gap-3 text-muted">
      <Button disabled={page === 1} onClick={() => onPage(page - 1)}>
        Newer
      </Button>
      Page {page} of {pages}
      <Button disabled={page === pages} onClick={() => onPage(page + 1)}>
        Older
      </Button>
    </nav>
  );
}
