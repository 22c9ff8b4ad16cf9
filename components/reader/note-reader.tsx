import { Evidence } from "@/components/audit/evidence";
import { FindingsHere } from "@/components/audit/findings-here";
import { Related } from "@/components/audit/related";
import { CLOSED_READER, folderHref, useAddress, useRowHref } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { folderLabel } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { NoteActions } from "@/components/editor/note-actions";
import { PromoteButton } from "@/components/review/promote-button";
import { AppLink } from "@/components/ui/app-link";
import { Age } from "@/components/ui/format";
import { languageOf } from "@/components/ui/language";
import { useMask } from "@/components/ui/secrets";
import { Notice, Pending } from "@/components/ui/states";
import { TypeLabel } from "@/components/ui/type-label";
import { NoteUsage } from "@/components/usage/note-usage";
import { AskClaude } from "@/components/verify/ask-claude";
import { VerdictLine } from "@/components/verify/verdict";
import { INDEX_NAME } from "@/lib/memory/model";
import { stemOf } from "@/lib/memory/paths";
import type { FolderView } from "@/lib/server/browse/views";
import { FileActions } from "./file-actions";
import { FileViews } from "./file-views";
import { Frame } from "./frame";
import { GoneNote } from "./gone-note";
import { NoteBody } from "./note-body";
import { NoteFacts, ReachLine } from "./note-facts";
import { PromotedLine } from "./promoted-line";

export function NoteReader({ folder, path }: { folder: FolderView; path: string }) {
  const memory = useMemory();
  const address = useAddress();
  const rowHref = useRowHref();
  const folderId = folder.id;
  const row = memory.rows.get(`${folderId}/${path}`);
  const { data: note, error } = useCall("note", row ? { folderId, path } : null);
  const mask = useMask(note?.realFile ?? "", note?.secrets);
  if (!row) return <GoneNote folderId={folderId} path={path} />;
  const hrefOf = (other: string) => rowHref({ folderId, path: other });
  const onMoved = (to: { folderId: string; path: string } | null) =>
    address.set({ ...CLOSED_READER, folder: to?.folderId ?? folderId, note: to?.path }, { replace: true });

  const about = (
    <>
      <TypeLabel type={row.type} />
      <span>
        {row.dateFrom === "mtime" ? "File changed" : row.dateFrom === "git" ? "Committed" : "Modified"}{" "}
        <Age ms={row.dateMs} />
      </span>
      <AppLink href={folderHref(folderId)} className="underline decoration-line underline-offset-2 hover:text-ink">
        {folderLabel(memory, folder)}
      </AppLink>
    </>
  );
  const actions = note && (
    <FileActions detail={note}>
      {!note.problem && row.reach !== "archived" && <AskClaude key={note.file} target={{ files: [note.file] }} />}
      {!memory.about.readOnly && !note.problem && <PromoteButton folderId={folderId} path={path} />}
      {!memory.about.readOnly && (
        <NoteActions folderId={folderId} path={path} version={note.version} onMoved={onMoved} />
      )}
    </FileActions>
  );
  return (
    <Frame title={mask(row.name ?? stemOf(path))} about={about} actions={actions}>
      {note ? (
        <>
          {note.description && (
            <p dir="auto" lang={languageOf(note.description)} className="text-base text-muted wrap-anywhere">
              {mask(note.description)}
            </p>
          )}
          {!note.problem && (
            <ReachLine folder={folder} note={note} isArchived={row.reach === "archived"} rowHref={rowHref} />
          )}
          {note.warnings.map((warning) => (
            <Notice key={warning} tone="warning">
              {mask(warning)}
            </Notice>
          ))}
          <PromotedLine folderId={folderId} path={path} />
          <VerdictLine folderId={folderId} path={path} />
          <FileViews detail={note}>
            <Evidence folderId={folderId} path={path}>
              <NoteBody text={note.text} type={note.type} folderId={folderId} from={path} hrefOf={hrefOf} />
            </Evidence>
            <hr />
            <FindingsHere folderId={folderId} file={note.file} />
            <Related folderId={folderId} path={path} hrefOf={hrefOf} />
            <NoteUsage folderId={folderId} path={path} />
            <NoteFacts
              note={note}
              hrefOf={hrefOf}
              entryHref={rowHref({ folderId, path: INDEX_NAME, line: note.line })}
            />
          </FileViews>
        </>
      ) : (
        <Pending error={error} />
      )}
    </Frame>
  );
}
