import clsx from "clsx";
import { Scissors } from "lucide-react";
import { type ReactNode, useMemo, useRef } from "react";
import { FitIndexButton } from "@/components/audit/fit-index-button";
import { useAddress, useRowHref } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import { isEmpty } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { useKeptPlace } from "@/components/data/use-kept-place";
import { Button, ButtonLink } from "@/components/ui/button";
import { Path } from "@/components/ui/format";
import { Markdown } from "@/components/ui/markdown";
import { Meter } from "@/components/ui/meter";
import { Empty, Notice, Pending } from "@/components/ui/states";
import { useUsage } from "@/components/usage/use-usage";
import { VerdictLine } from "@/components/verify/verdict";
import { BUDGET } from "@/lib/memory/client/size-limits";
import { splitAtCut } from "@/lib/memory/index/split-at-cut";
import { INDEX_NAME } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import type { FolderView } from "@/lib/server/browse/views";
import { FileActions } from "./file-actions";
import { FileViews } from "./file-views";
import { Frame } from "./frame";
import { TrustButton } from "./trust-button";

const OPENS = { note: INDEX_NAME };

/** A folder's index, with the cut drawn in it. `children` are notices about the folder. */
export function IndexReader({ folder, children }: { folder: FolderView; children?: ReactNode }) {
  const { id: folderId, budget, lostEntries } = folder;
  const { data, error } = useCall("folder", { folderId });
  const rowHref = useRowHref();
  const usage = useUsage();
  const cut = useRef<HTMLParagraphElement>(null);
  const index = data?.index;
  const parts = useMemo(() => index && splitAtCut(index.text, index), [index]);
  const top = useRef<HTMLSpanElement>(null);
  useKeptPlace(top, data !== undefined);
  const after = (path: string) => {
    const opened = usage?.opened(folderId, path);
    return (
      Boolean(opened) && (
        <span
          title={usage?.describe(folderId, path) ?? ""}
          className="ms-1.5 whitespace-nowrap rounded-full border px-1.5 text-muted text-xs"
        >
          opened {opened}×
        </span>
      )
    );
  };
  const links = { folderId, after, hrefOf: (path: string) => rowHref({ folderId, path }) };
  // Among the notices, a finding has this button already.
  const offersFit =
    !children && folder.use !== "imported" && budget && (budget.cutAt || budget.lines >= BUDGET.pruneLines);
  const actions = index && (
    <FileActions detail={index} opens={OPENS}>
      {offersFit && <FitIndexButton folderId={folderId} inPalette />}
    </FileActions>
  );
  const below = lostEntries
    ? `${plural(lostEntries, "entry below never loads", "entries below never load")}.`
    : "No entry is below it.";
  const showCut = () => {
    cut.current?.scrollIntoView({ block: "center" });
    cut.current?.focus();
  };

  return (
    <Frame title="Index" about={<Path path={index?.file ?? folder.path} className="truncate" />} actions={actions}>
      <span ref={top} hidden />
      {folder.problems.map((problem) => (
        <Notice key={problem} tone="warning" action={!folder.trusted && <TrustButton path={folder.path} />}>
          {problem}
        </Notice>
      ))}
      {folder.use === "imported" ? (
        <Notice>An instruction file imports this index, so it loads whole, whatever its length.</Notice>
      ) : (
        budget && <Meter budget={budget} />
      )}
      {children}
      <VerdictLine folderId={folderId} path={INDEX_NAME} />
      {!data && <Pending error={error} />}
      {data && !index && folder.trusted && (
        <NoIndex folder={folder}>{data.generated && <Markdown text={data.generated} {...links} />}</NoIndex>
      )}
      {index && parts && (
        <FileViews detail={index} opens={OPENS}>
          {parts[1] && (
            <Button variant="quiet" icon={Scissors} onClick={showCut} className="-my-2 self-end">
              Jump to the cut
            </Button>
          )}
          {index.text.trim() ? (
            <Markdown {...parts[0]} {...links} />
          ) : (
            <p className="text-muted">The index is empty.</p>
          )}
          {parts[1] && (
            <div>
              <p
                ref={cut}
                tabIndex={-1}
                className={clsx(
                  "flex items-center gap-2 border-t-2 border-dashed px-3 py-2 font-medium",
                  lostEntries ? "border-danger bg-danger-soft text-danger" : "border-control bg-surface text-muted",
                )}
              >
                <Scissors aria-hidden className="size-4 shrink-0" />
                {index.cutColumn
                  ? `Claude stops reading here, inside line ${index.cutAt}. The rest never loads.`
                  : `Claude stops reading here, at line ${index.cutAt}. ${below}`}
              </p>
              <div data-past-cut className="rounded-b-lg bg-surface p-3 text-muted grayscale">
                <Markdown {...parts[1]} {...links} />
              </div>
            </div>
          )}
          {index.strippedLines.length > 0 && (
            <p className="text-muted text-xs">
              Frontmatter and comments ({plural(index.strippedLines.length, "line")}) are left out here, as they are for
              Claude. Raw shows them.
            </p>
          )}
        </FileViews>
      )}
    </Frame>
  );
}

function NoIndex({ folder, children }: { folder: FolderView; children: ReactNode }) {
  const address = useAddress();
  const readOnly = useReadOnly();
  if (isEmpty(folder)) {
    const start = !readOnly && (
      <ButtonLink variant="primary" href={address.with({ new: "feedback" })}>
        Write the first note
      </ButtonLink>
    );
    return (
      <Empty title="Claude remembers nothing here yet" action={start}>
        Tell Claude to remember something, and it shows up here at once.
      </Empty>
    );
  }
  const create = !readOnly && <ButtonLink href={address.with({ ...OPENS, edit: 1 })}>Create an index</ButtonLink>;
  return (
    <>
      <Notice action={create}>
        There is no MEMORY.md, so{" "}
        {children
          ? "Claude gets this list, which it builds from the notes, newest first."
          : "nothing from this folder loads by itself."}
      </Notice>
      {children}
    </>
  );
}
