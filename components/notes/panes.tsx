import clsx from "clsx";
import { ArrowLeft, ChevronDown, ChevronUp, X } from "lucide-react";
import type { ReactNode } from "react";
import { CLOSED_READER, useAddress } from "@/components/data/address";
import { Reader } from "@/components/reader/reader";
import { Button, ButtonLink } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Empty } from "@/components/ui/states";
import { usePaneFocus } from "./use-pane-focus";

interface Props {
  isOpen: boolean;
  /** Opens the next row, or with -1 the one before. */
  onStep(by: number): void;
  children: ReactNode;
}

/** A list, and beside it the reader while that shows something. A narrow window shows one of them at a time. */
export function Panes({ isOpen, onStep, children }: Props) {
  const address = useAddress();
  const panes = usePaneFocus(isOpen ? ["folder", ...Object.keys(CLOSED_READER)].map(address.get).join("\n") : "");
  const isEditing = Boolean(address.get("edit") || address.get("new"));
  useHotkeys(
    isOpen && !isEditing ? [{ key: "Escape", label: "Close the reader", run: () => address.set(CLOSED_READER) }] : [],
  );
  return (
    <div className="flex min-h-0 flex-1">
      <div
        ref={panes.list}
        tabIndex={-1}
        data-pane
        className={clsx("flex min-w-0 flex-col", isOpen ? "w-[42%] border-e max-md:hidden" : "flex-1")}
      >
        {children}
      </div>
      {isOpen && (
        <div ref={panes.reader} tabIndex={-1} data-pane className="flex min-w-0 flex-1 flex-col">
          <div className="flex h-7.75 shrink-0 items-center gap-0.5 border-b px-1">
            <ButtonLink variant="quiet" icon={ArrowLeft} {...address.link(CLOSED_READER)} className="md:hidden">
              Back to the list
            </ButtonLink>
            <span className="flex-1" />
            <Button variant="quiet" icon={ChevronUp} aria-label="Previous in the list" onClick={() => onStep(-1)} />
            <Button variant="quiet" icon={ChevronDown} aria-label="Next in the list" onClick={() => onStep(1)} />
            <ButtonLink
              variant="quiet"
              icon={X}
              aria-label="Close the reader"
              {...address.link(CLOSED_READER)}
              className="max-md:hidden"
            />
          </div>
          <Reader
            otherwise={<Empty title="Its memory folder is no longer here">It was moved, merged or deleted.</Empty>}
          />
        </div>
      )}
    </div>
  );
}
