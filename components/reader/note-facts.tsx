import { Fragment, type ReactNode } from "react";
import { UnindexedActions } from "@/components/audit/unindexed-actions";
import type { useRowHref } from "@/components/data/address";
import { lostHref } from "@/components/data/address";
import type { CallOutput } from "@/components/data/api";
import { AppLink } from "@/components/ui/app-link";
import { Path } from "@/components/ui/format";
import { type Tone, ToneIcon } from "@/components/ui/states";
import { formatBytes } from "@/lib/memory/limits";
import { type FolderUse, INDEX_NAME } from "@/lib/memory/model";
import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { shorten } from "@/lib/memory/text/words";
import type { FolderView } from "@/lib/server/browse/views";

type Note = CallOutput<"note">;
type Sentence = [Tone, ReactNode];

const MOST_FIELDS = 100;

/** Whether Claude can get to this note, in one sentence. */
export function ReachLine({
  folder,
  note,
  isArchived,
  rowHref,
}: {
  folder: FolderView;
  note: Note;
  isArchived: boolean;
  rowHref: ReturnType<typeof useRowHref>;
}) {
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
  const via = link(note.via ?? "", note.via ?? "");
  const lost = (
    <AppLink className="link" href={lostHref(folder.id)}>
      See Lost and found
    </AppLink>
  );
  const byReach: Record<Note["reach"], Sentence> = {
    loads: ["ok", <>Its entry loads ({entry}). Claude opens the note when that looks relevant.</>],
    "past-cut": [
      "warning",
      <>
        {note.via ? <>Only {via} leads here, and that is past the cut</> : <>Its entry is past the cut ({entry})</>}, so
        Claude does not know this note exists.
      </>,
    ],
    "via-note": [
      "info",
      <>
        {note.line ? <>Its entry is past the cut ({entry})</> : "It has no entry"}. Claude gets here only through {via}.
      </>,
    ],
    none: [
      "warning",
      `${folder.budget || !folder.agent ? "Nothing points to it" : "This agent has no index"}, so Claude does not know this note exists.`,
    ],
  };
  const byUse: Partial<Record<FolderUse, Sentence>> = {
    "on-request": [
      "info",
      "This folder does not load by itself. Claude sees the note only if it is told to look here.",
    ],
    "memory-off": ["warning", "Memory is turned off in this project, so Claude gets none of it."],
    silenced: ["warning", "CLAUDE_CODE_DISABLE_CLAUDE_MDS is set, so Claude does not get this folder’s index."],
    "no-agent": ["warning", <>No agent is defined to load this folder. {lost}.</>],
    unused: ["warning", <>Claude no longer loads this folder. {lost}.</>],
  };
  const archived: Sentence = [
    "info",
    "It is archived: nothing that loads points to it. Unarchive it to bring it back.",
  ];
  const [tone, sentence] = isArchived ? archived : ((folder.use && byUse[folder.use]) ?? byReach[note.reach]);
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
