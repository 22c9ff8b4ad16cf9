import { Fragment, type ReactNode } from "react";
import { lostHref } from "@/components/data/address";
import type { CallOutput } from "@/components/data/api";
import { useMemory } from "@/components/data/memory";
import { UnindexedActions } from "@/components/findings/unindexed-actions";
import type { useRowHref } from "@/components/notes/row-list";
import { AppLink } from "@/components/ui/app-link";
import { Path } from "@/components/ui/format";
import { type Tone, ToneIcon } from "@/components/ui/states";
import { formatBytes } from "@/lib/memory/limits";
import { INDEX_NAME } from "@/lib/memory/model";
import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { shorten } from "@/lib/memory/words";
import type { FolderView } from "@/lib/server/browse/views";

type Note = CallOutput<"note">;

const MOST_FIELDS = 100;

/** Whether Claude can get to this note, in one sentence. */
export function ReachLine({
  folder,
  note,
  rowHref,
}: {
  folder: FolderView;
  note: Note;
  rowHref: ReturnType<typeof useRowHref>;
}) {
  const project = useMemory().projects.get(folder.projectId ?? "");
  const link = (label: string, path: string, line?: number) => (
    <AppLink className="link" href={rowHref({ folderId: folder.id, path, line })}>
      {label}
    </AppLink>
  );
  const entry = link(
    note.line ? `line ${note.line} of the index` : "the list that Claude builds",
    INDEX_NAME,
    note.line,
  );
  const sentences: Record<Note["reach"], [Tone, ReactNode]> = {
    loads: ["ok", <>Its entry loads ({entry}). Claude opens the note when that looks relevant.</>],
    "past-cut": ["warning", <>Its entry is past the cut ({entry}), so Claude does not know this note exists.</>],
    "via-note": ["info", <>It has no entry. Claude gets here only through {link(note.via ?? "", note.via ?? "")}.</>],
    none: ["warning", "Nothing points to it, so Claude does not know this note exists."],
  };
  let [tone, sentence] = sentences[note.reach];
  if (folder.kind === "custom" && !folder.budget)
    [tone, sentence] = ["info", "This folder has no index. Claude sees the note only if it is told to look here."];
  else if (project?.disabledBy)
    [tone, sentence] = ["warning", "Memory is turned off in this project, so Claude gets none of it."];
  else if (project && !folder.agent && project.status !== "unknown" && project.loadsFolderId !== folder.id) {
    [tone, sentence] = [
      "warning",
      <>
        Claude no longer loads this folder.{" "}
        <AppLink className="link" href={lostHref(folder.id)}>
          See Lost and found
        </AppLink>
        .
      </>,
    ];
  }
  return (
    <div className="flex flex-wrap items-start gap-2">
      <ToneIcon tone={tone} className="mt-0.5" />
      <p className="min-w-0 flex-1 basis-48">{sentence}</p>
      {note.reach === "none" && <UnindexedActions folderId={folder.id} file={note.file} />}
    </div>
  );
}

/** Backlinks, and every field of the frontmatter, known or not. */
export function NoteFacts({ note, hrefOf }: { note: Note; hrefOf(path: string): string }) {
  const fields = readFrontmatter(note.text)?.fields.slice(0, MOST_FIELDS) ?? [];
  const fact = (term: string, value: ReactNode, key: string | number = term) => (
    <Fragment key={key}>
      <dt className="truncate text-muted">{term}</dt>
      <dd className="min-w-0 wrap-anywhere">{value}</dd>
    </Fragment>
  );
  const backlinks = note.backlinks.map(({ path, name }) => (
    <AppLink key={path} href={hrefOf(path)} className="link me-3 inline-block min-h-6">
      {name ?? path}
    </AppLink>
  ));
  return (
    <dl className="grid grid-cols-[minmax(0,7.5rem)_1fr] gap-x-4 gap-y-1.5 text-xs">
      {backlinks.length > 0 && fact("Linked from", backlinks)}
      {note.entry && fact("Its entry", <bdi>{shorten(note.entry, 1000)}</bdi>)}
      {fields.map(({ key, value }, i) => fact(key, <bdi>{shorten(value, 1000)}</bdi>, i))}
      {fact(
        "File",
        <>
          <Path path={note.file} /> ({formatBytes(note.size)})
        </>,
      )}
      {note.warnings.map((warning, i) => fact("Warning", warning, `warning ${i}`))}
    </dl>
  );
}
