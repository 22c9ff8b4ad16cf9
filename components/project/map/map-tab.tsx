import clsx from "clsx";
import { type SyntheticEvent, useEffect, useMemo, useRef, useState } from "react";
import { noteHref, useAddress, useNavigate } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { rowsIn } from "@/components/data/places";
import { createStore } from "@/components/data/store";
import { useCall } from "@/components/data/use-call";
import { useKeptPlace } from "@/components/data/use-kept-place";
import { formatNumber } from "@/components/ui/format";
import { Pending } from "@/components/ui/states";
import { Chip } from "@/components/ui/tabs";
import { GroupDot, groupLabel, TypeLabel } from "@/components/ui/type-label";
import { GROUPS, groupOf } from "@/lib/memory/groups";
import { type Island, type LinkMap, notesUnder } from "@/lib/memory/project/link-map";
import { plural } from "@/lib/memory/text/words";
import type { FolderView, Row } from "@/lib/server/browse/views";
import { CrossLinks } from "./cross-links";
import { Tree, type TreeContext } from "./tree";

/** With no more notes than this, every branch starts unfolded. */
const FEW_NOTES = 24;
const NARROWEST_MAP = 700;
const APART: Record<Island, string | null> = {
  loads: null,
  "past-cut": "Only lines that never load lead to these notes.",
  none: "Nothing that Claude reads points to these notes, so it does not know that they exist.",
};

/** The branches that the user has folded or unfolded, by folder and node. They stay so for the way back from a note. */
const foldsStore = createStore<Record<string, boolean>>({});

function useWidth(element: HTMLElement | null): number {
  const [width, setWidth] = useState(0);
  useEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

function Pointed({ row, links }: { row: Row; links: LinkMap["links"] }) {
  const out = links.filter(([from]) => from === row.path).length;
  return (
    <>
      <bdi className="max-w-1/2 shrink-0 truncate font-medium text-ink text-sm">{row.title}</bdi>
      <TypeLabel type={row.type} />
      <span className="shrink-0">
        links to {plural(out, "note")}, linked from {links.length - out}
      </span>
      <bdi className="truncate">{row.description}</bdi>
    </>
  );
}

function Legend({ rows }: { rows: Row[] }) {
  const groups = new Set(rows.map(groupOf));
  return (
    <>
      {GROUPS.filter((group) => group !== "index" && groups.has(group)).map((group) => (
        <span key={group} className="inline-flex items-center gap-1.5">
          <GroupDot group={group} /> {groupLabel(group)}
        </span>
      ))}
      <span className="truncate max-md:hidden">Each dot is a note. Point at one to see its links.</span>
    </>
  );
}

export default function MapTab({ folder }: { folder: FolderView }) {
  const memory = useMemory();
  const address = useAddress();
  const navigate = useNavigate();
  const { data, error } = useCall("linkMap", { folderId: folder.id });
  const folds = foldsStore.useValue();
  const article = useRef<HTMLElement>(null);
  const [canvas, setCanvas] = useState<HTMLElement | null>(null);
  const [pointed, setPointed] = useState<string | null>(null);
  const width = useWidth(canvas);
  useKeptPlace(article, data !== undefined && width > 0);
  const isList = address.get("map") === "list";
  const room = isList || width < NARROWEST_MAP ? null : width - 2 * 16 - 2;
  const project = address.get("project");
  const { rows } = memory;

  const context = useMemo((): TreeContext => {
    const isOpen: TreeContext["isOpen"] = ({ id, kind }) =>
      kind === "root" || (folds[`${folder.id} ${id}`] ?? folder.noteCount <= FEW_NOTES);
    return {
      room,
      isOpen,
      toggle: (node) => foldsStore.set({ ...folds, [`${folder.id} ${node.id}`]: !isOpen(node) }),
      rowOf: (path) => rows.get(`${folder.id}/${path}`),
      hrefOf: (path) => noteHref(folder.id, path, { project, tab: "notes" }),
    };
  }, [room, folds, folder, rows, project]);
  const noteAt = ({ target }: SyntheticEvent) => (target as Element).closest<HTMLElement>("[data-note]")?.dataset;
  const point = (event: SyntheticEvent) => setPointed(noteAt(event)?.note ?? null);
  const openDot = (event: SyntheticEvent) => {
    const { note, dot } = noteAt(event) ?? {};
    if (note && dot) navigate(context.hrefOf(note));
  };
  const row = pointed ? context.rowOf(pointed) : undefined;
  const links = (row && data?.links.filter((link) => link.includes(row.path))) ?? [];

  return (
    <article
      ref={article}
      aria-label="Map"
      className="relative min-h-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]"
    >
      <h2 className="sr-only">Map of the links</h2>
      <div className="sticky top-0 z-10 flex min-h-11 flex-wrap items-center py-1 gap-1.5 bg-canvas px-4 sm:px-6">
        <div className="flex min-w-48 flex-1 items-center gap-x-3 text-muted text-xs max-md:flex-wrap">
          {row && room ? <Pointed row={row} links={links} /> : <Legend rows={rowsIn(memory, folder.id)} />}
        </div>
        {!(row && room) &&
          data?.islands.map(
            ({ reach, root }) =>
              APART[reach] && (
                <button
                  key={reach}
                  type="button"
                  onClick={() => canvas?.querySelector(`[data-island="${reach}"]`)?.scrollIntoView()}
                  className={clsx(
                    "h-6 shrink-0 rounded-full px-2 font-medium text-xs hover:bg-hover",
                    reach === "none" ? "text-warn" : "text-danger",
                  )}
                >
                  {formatNumber(notesUnder(root).length)} {root.title.toLowerCase()}
                </button>
              ),
          )}
        {width >= NARROWEST_MAP && (
          <Chip pressed={isList} onClick={() => address.set({ map: isList ? null : "list" }, { replace: true })}>
            As a list
          </Chip>
        )}
      </div>
      {!data && <Pending error={error} />}
      {/* biome-ignore lint/a11y: it only listens for the links and buttons in it, which the keyboard reaches. */}
      <div
        ref={setCanvas}
        onPointerOver={point}
        onFocus={point}
        onPointerLeave={() => setPointed(null)}
        onClick={openDot}
        className="relative mx-4 mb-20 flex flex-col gap-4 sm:mx-6"
      >
        {width > 0 &&
          data?.islands.map(({ reach, root }) => (
            <div
              key={reach}
              data-island={reach}
              className={clsx(
                "scroll-mt-14 overflow-x-auto rounded-lg border p-3 md:p-4",
                APART[reach] && "border-control/60 border-dashed bg-surface",
              )}
            >
              {APART[reach] && <p className="mb-3 text-muted text-xs">{APART[reach]}</p>}
              <Tree root={root} reach={reach} context={context} />
            </div>
          ))}
        {row && room && canvas && <CrossLinks path={row.path} links={links} within={canvas} />}
      </div>
    </article>
  );
}
