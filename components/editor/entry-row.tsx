import clsx from "clsx";
import { ArrowUpToLine, GripVertical, Pencil, X } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import type { Entry } from "@/lib/memory/index/entries";
import { plainText, shorten } from "@/lib/memory/text/words";

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

interface Props {
  entry: Entry;
  isLost: boolean;
  dragged: Entry | null;
  onMove(steps: number): void;
  onDrag(entry: Entry | null): void;
  onDrop(): void;
  onEdit(): void;
  onRemove(): void;
}

export function EntryRow({ entry, isLost, dragged, onMove, onDrag, onDrop, onEdit, onRemove }: Props) {
  const [isOver, setOver] = useState(false);
  const { pointer, kind } = entry;
  const words = plainText(entry.text).replace(/;$/, "") || entry.text;
  const name = shorten(pointer?.link.label ?? words, 60);
  const under = entry.text.split("\n").slice(1).map(plainText).filter(Boolean);
  const dropsAbove = dragged && dragged.line > entry.line;
  return (
    <li
      draggable
      onDragStart={(event) => {
        event.dataTransfer.setData("text/plain", entry.text);
        event.dataTransfer.effectAllowed = "move";
        onDrag(entry);
      }}
      onDragEnd={() => onDrag(null)}
      onDragOver={(event) => {
        if (!dragged) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        onDrop();
        onDrag(null);
      }}
      className={clsx(
        "flex items-start gap-1 px-1 py-0.5",
        /^\s/.test(entry.text) && "ps-7",
        isLost && "bg-surface text-muted",
        isOver &&
          (dropsAbove ? "shadow-[inset_0_2px_var(--color-accent)]" : "shadow-[inset_0_-2px_var(--color-accent)]"),
      )}
    >
      <Button
        data-handle
        variant="quiet"
        icon={GripVertical}
        aria-label={`Reorder ${name}`}
        className="cursor-grab!"
        onKeyDown={(event) => {
          const steps = STEPS[event.key];
          if (!steps) return;
          event.preventDefault();
          onMove(steps);
        }}
      />
      <p
        dir="auto"
        className={clsx("my-1 line-clamp-2 min-w-0 flex-1 wrap-anywhere", kind === "heading" && "font-semibold")}
      >
        {pointer ? (
          <>
            <span className="font-medium">{pointer.link.label}</span>{" "}
            <span className="text-muted">{[pointer.hook, ...under].join(" · ")}</span>
          </>
        ) : (
          words
        )}
      </p>
      <Button
        variant="quiet"
        icon={ArrowUpToLine}
        aria-label={`Move ${name} to the top`}
        onClick={() => onMove(-Infinity)}
      />
      <Button variant="quiet" icon={Pencil} aria-label={`Edit ${name}`} onClick={onEdit} />
      <Button variant="quiet" icon={X} aria-label={`Remove ${name}`} onClick={onRemove} />
    </li>
  );
}
