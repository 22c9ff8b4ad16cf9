import clsx from "clsx";
import { ChevronRight, FileText, Scissors, Unlink } from "lucide-react";
import { type CSSProperties, memo } from "react";
import { AppLink } from "@/components/ui/app-link";
import { formatNumber } from "@/components/ui/format";
import { groupColour } from "@/components/ui/type-label";
import { groupOf } from "@/lib/memory/groups";
import { type Island, type MapNode, notesUnder } from "@/lib/memory/project/link-map";
import { plural } from "@/lib/memory/text/words";
import type { Row } from "@/lib/server/browse/views";
import { type Box, edgesOf, layOut, MOST_DOTS, PITCH } from "./layout";

export interface TreeContext {
  rowOf(path: string): Row | undefined;
  hrefOf(path: string): string;
  isOpen(node: MapNode): boolean;
  toggle(node: MapNode): void;
  /** The width to lay the tree out in, or null for an indented list. */
  room: number | null;
}

const LOOKS = {
  loads: { icon: FileText, root: "border-accent/40 bg-accent-soft", line: "stroke-control/50" },
  "past-cut": { icon: Scissors, root: "border-danger/40 bg-danger-soft text-danger", line: "stroke-danger/60" },
  none: { icon: Unlink, root: "border-warn/40 bg-warn-soft text-warn", line: "stroke-warn/60" },
};

const colourOf = (row?: Row) => groupColour(row ? groupOf(row) : "other");

/** For the pointer only: the keyboard unfolds the branch. */
function Dots({ box: { folded, dotsPerRow }, context }: { box: Box; context: TreeContext }) {
  return (
    <div
      aria-hidden
      className="flex shrink-0 flex-wrap py-1.75"
      style={{ width: context.room ? dotsPerRow * PITCH : undefined }}
    >
      {folded.slice(0, MOST_DOTS).map(({ id }) => (
        <span key={id} data-note={id} data-dot className="grid size-3 cursor-pointer place-items-center">
          <span data-mark className="size-2 rounded-full" style={{ background: colourOf(context.rowOf(id)) }} />
        </span>
      ))}
    </div>
  );
}

function Label({ box: { node }, reach, context }: { box: Box; reach: Island; context: TreeContext }) {
  const isOpen = context.isOpen(node);
  const count = notesUnder(node).length;
  const pill = "flex h-6.5 min-w-0 items-center gap-1.5 rounded-md px-2";
  const fold = (
    <>
      <span className="ms-auto font-normal text-muted text-xs tabular-nums">{formatNumber(count)}</span>
      <ChevronRight aria-hidden className={clsx("size-3.5 shrink-0 text-muted", isOpen && "rotate-90")} />
    </>
  );
  if (node.kind === "root") {
    const { icon: Icon, root } = LOOKS[reach];
    return (
      <h3 className={clsx(pill, "flex-1 border font-semibold text-xs", root)}>
        <Icon aria-hidden className="size-3.5 shrink-0" />
        <span className="flex-1 truncate">{node.title}</span>{" "}
        <span className="font-normal tabular-nums">{formatNumber(count)}</span>
      </h3>
    );
  }
  const folding = { type: "button" as const, "aria-expanded": isOpen, onClick: () => context.toggle(node) };
  if (node.kind === "topic") {
    return (
      <button
        {...folding}
        title={node.title}
        className={clsx(pill, "flex-1 border bg-canvas font-medium hover:bg-hover")}
      >
        <bdi className="truncate">{node.title}</bdi> {fold}
      </button>
    );
  }
  const row = context.rowOf(node.id);
  const title = row?.title ?? node.id;
  const link = (
    <AppLink
      href={context.hrefOf(node.id)}
      data-note={node.id}
      className={clsx(pill, "gap-2 hover:bg-hover", count && "h-6! flex-1 font-medium")}
    >
      <span aria-hidden data-mark className="size-2 shrink-0 rounded-full" style={{ background: colourOf(row) }} />
      <bdi className="max-w-[calc(100%-1rem)] shrink-0 truncate">{title}</bdi>
      {!count && (
        <bdi aria-hidden className="truncate text-muted text-xs max-sm:hidden">
          {row?.description}
        </bdi>
      )}
    </AppLink>
  );
  if (!count) return link;
  return (
    <div className="flex min-w-0 flex-1 rounded-md border bg-canvas">
      {link}
      <button
        {...folding}
        aria-label={`${plural(count, "note")} through ${title}`}
        className={clsx(pill, "h-6! shrink-0 hover:bg-hover")}
      >
        {fold}
      </button>
    </div>
  );
}

function Branch({ box, reach, context }: { box: Box; reach: Island; context: TreeContext }) {
  const isMap = context.room !== null;
  const place: CSSProperties = { position: "absolute", left: box.x, top: box.y };
  return (
    <li>
      <div style={isMap ? place : undefined} className={clsx("flex", isMap ? "items-start gap-3" : "flex-col py-px")}>
        <div className="flex h-6.5 items-center" style={{ width: isMap ? box.width : undefined }}>
          <Label box={box} reach={reach} context={context} />
        </div>
        {box.folded.length > 0 && <Dots box={box} context={context} />}
      </div>
      {box.children.length > 0 && (
        <ul className={clsx(!isMap && "ms-3 border-s ps-2")}>
          {box.children.map((child) => (
            <Branch key={child.node.id} box={child} reach={reach} context={context} />
          ))}
        </ul>
      )}
    </li>
  );
}

/** One nested list, which the keyboard and screen readers walk in order, wherever its items are drawn. */
export const Tree = memo(function Tree({
  root,
  reach,
  context,
}: {
  root: MapNode;
  reach: Island;
  context: TreeContext;
}) {
  const layout = layOut(root, context.isOpen, context.room ?? 0);
  return (
    <div className="relative" style={{ height: context.room ? layout.height : undefined }}>
      {context.room && (
        <svg aria-hidden className="pointer-events-none absolute size-full overflow-visible">
          <path d={edgesOf(layout.root).join("")} className={clsx("fill-none", LOOKS[reach].line)} />
        </svg>
      )}
      <ul aria-label={root.title}>
        <Branch box={layout.root} reach={reach} context={context} />
      </ul>
    </div>
  );
});
