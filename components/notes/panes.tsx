import clsx from "clsx";
import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { CLOSED_READER, useAddress } from "@/components/data/address";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";
import { usePaneFocus } from "./use-pane-focus";

export function useIsReaderOpen(): boolean {
  const address = useAddress();
  return Object.keys(CLOSED_READER).some((name) => address.get(name));
}

/** A list beside a reader. A narrow window shows one of them at a time. */
export function Panes({ head, list, reader }: { head: ReactNode; list: ReactNode; reader: ReactNode }) {
  const address = useAddress();
  const isOpen = useIsReaderOpen();
  const panes = usePaneFocus(isOpen ? ["folder", ...Object.keys(CLOSED_READER)].map(address.get).join("\n") : "");
  return (
    <div className="flex min-h-0 flex-1">
      <div
        ref={panes.list}
        tabIndex={-1}
        data-pane
        className={clsx(
          "flex min-w-0 flex-col overflow-y-auto max-md:flex-1 md:w-90 md:shrink-0 md:border-e 2xl:w-105",
          isOpen && "max-md:hidden",
        )}
      >
        {head && <div className="flex flex-col gap-2.5 border-b p-3">{head}</div>}
        <div className="flex min-h-56 flex-1 flex-col">{list}</div>
      </div>
      <div
        ref={panes.reader}
        tabIndex={-1}
        data-pane
        className={clsx("flex min-w-0 flex-1 flex-col", !isOpen && "max-md:hidden")}
      >
        <div className="border-b p-1.5 md:hidden">
          <h1 className="sr-only">Reader</h1>
          <ButtonLink variant="quiet" icon={ArrowLeft} href={address.with(CLOSED_READER)}>
            Back to the list
          </ButtonLink>
        </div>
        {reader}
      </div>
    </div>
  );
}

export const NothingOpen = ({ keys = "J and K" }) => (
  <Empty title="Choose something to read">{keys} step through the list.</Empty>
);
