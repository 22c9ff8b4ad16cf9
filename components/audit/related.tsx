"use client";

import { indexHref, instructionHref, noteHref } from "@/components/data/address";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { Badge } from "@/components/ui/states";

interface Props {
  folderId: string;
  path: string;
  /** Where another note of the folder opens; by default, on the folder's page. */
  hrefOf?(path: string): string;
}

/** The notes and instruction lines nearest to a note. It shows nothing when none is near. */
export function Related({ folderId, path, hrefOf = (other) => noteHref(folderId, other) }: Props) {
  const { data: items } = useCall("related", { folderId, path });
  if (!items?.length) return null;
  return (
    <section aria-label="Related" className="flex flex-col gap-1.5">
      <h3 className="font-medium text-muted text-xs">Related</h3>
      <ul className="flex flex-col gap-2">
        {items.map(({ kind, file, path: other, line, title, excerpt, relation }) => {
          const lineHref = kind === "fact" ? indexHref(folderId, line) : instructionHref(file, { line });
          return (
            <li key={`${file}:${line}`} className="min-w-0 wrap-anywhere">
              <p className="flex flex-wrap items-center gap-x-2">
                <AppLink href={other ? hrefOf(other) : lineHref} className="link min-h-6">
                  {line ? `${title}, line ${line}` : title}
                </AppLink>
                {relation === "may-contradict" && <Badge tone="warning">May contradict</Badge>}
                {relation === "same" && <Badge>The same</Badge>}
              </p>
              <p dir="auto" className="line-clamp-2 text-muted">
                {excerpt}
              </p>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
