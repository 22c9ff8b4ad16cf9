import { Fragment, type ReactNode, useContext } from "react";
import { UnindexedActions } from "@/components/audit/unindexed-actions";
import type { useRowHref } from "@/components/data/address";
import { lostHref } from "@/components/data/address";
import type { CallOutput } from "@/components/data/api";
import { AppLink } from "@/components/ui/app-link";
import { Path } from "@/components/ui/format";
import { MaskContext } from "@/components/ui/secrets";
import { type Tone, ToneIcon } from "@/components/ui/states";
import { formatBytes } from "@/lib/memory/limits";
import { type FolderUse, INDEX_NAME } from "@/lib/memory/model";
import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { plainText, shorten } from "@/lib/memory/text/words";
import type { FolderView } from "@/lib/server/browse/views";

type Note = CallOutput<"note">;
type Sentence = [Tone, ReactNode];

const MOST_FIELDS = 100;
/** These are shown at the top of the page, or are the client's bookkeeping. Raw has them all. */
const STANDARD_KEY = /^(?:name|description|type|modified|node_type|originSessionId)$/i;

/** What keeps Claude from this note, in one sentence. Nothing when its entry loads. */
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
  const byReach: Record<Note["reach"], Sentence | null> = {
    loads: null,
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
  const said = isArchived ? archived : ((folder.use && byUse[folder.use]) ?? byReach[note.reach]);
  if (!said) return null;
  const [tone, sentence] = said;
  return (
    <div className="flex flex-wrap items-start gap-2">
      <ToneIcon tone={tone} className="mt-0.5" />
      <p className="min-w-0 flex-1 basis-48">{sentence}</p>
      {note.reach === "none" && <UnindexedActions folderId={folder.id} file={note.file} />}
    </div>
  );
}

interface FactsProps {
  note: Note;
  hrefOf(path: string): string;
  entryHref: string;
}

/** What leads to the note, the fields that its author added, and its file. */
export function NoteFacts({ note, hrefOf, entryHref }: FactsProps) {
  const mask = useContext(MaskContext);
  const fields = (readFrontmatter(note.text)?.fields ?? []).filter(
    ({ key, value }) => value && !STANDARD_KEY.test(key),
  );
  const fact = (term: string, value: ReactNode, key: string | number = term) => (
    <Fragment key={key}>
      <dt className="truncate text-muted first-letter:uppercase">{term}</dt>
      <dd className="min-w-0 wrap-anywhere">{value}</dd>
    </Fragment>
  );
  const backlinks = note.backlinks.map(({ path, name }) => (
    <AppLink key={path} href={hrefOf(path)} className="link me-3 inline-block min-h-6">
      {name ?? path}
    </AppLink>
  ));
  return (
    <dl className="grid grid-cols-[minmax(0,5.5rem)_1fr] items-baseline gap-x-4 gap-y-1.5 text-xs">
      {note.entry &&
        fact(
          "In the index",
          <>
            <bdi>{shorten(plainText(note.entry), 300)}</bdi>{" "}
            <AppLink href={entryHref} className="link whitespace-nowrap">
              line {note.line}
            </AppLink>
          </>,
        )}
      {backlinks.length > 0 && fact("Linked from", backlinks)}
      {fields
        .slice(0, MOST_FIELDS)
        .map(({ key, value }, i) => fact(mask(key), <bdi>{shorten(mask(value), 1000)}</bdi>, i))}
      {fact(
        "File",
        <>
          <Path path={note.file} /> ({formatBytes(note.size)})
        </>,
      )}
    </dl>
  );
}
