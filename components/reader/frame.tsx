import { type ReactNode, useEffect, useRef } from "react";
import { useAddress } from "@/components/data/address";
import { languageOf } from "@/components/ui/language";

interface Props {
  title: string;
  /** Small print under the title. */
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** The reader pane. It brings the address's `line` into view and marks it. */
export function Frame({ title, about, actions, children }: Props) {
  const pane = useRef<HTMLElement>(null);
  const address = useAddress();
  const line = Number(address.get("line"));
  const file = address.get("note") ?? address.get("file");
  const askedFor = file && `${file}:${line}`;
  // After the palette the page as a whole has the focus. The file takes it, so that the arrow keys scroll its text.
  useEffect(() => {
    if (askedFor && document.activeElement?.matches("main")) pane.current?.focus({ preventScroll: true });
  }, [askedFor]);
  useEffect(() => {
    const root = pane.current;
    if (!root || !line) return;
    let block: HTMLElement | undefined;
    const mark = () => {
      const blocks = [...root.querySelectorAll<HTMLElement>("[data-line]")];
      block = blocks.findLast((candidate) => Number(candidate.dataset.line) <= line);
      block?.setAttribute("data-marked", "");
      block?.scrollIntoView({ block: "center" });
      if (blocks.length) observer.disconnect();
    };
    // The text arrives after the frame.
    const observer = new MutationObserver(mark);
    observer.observe(root, { childList: true, subtree: true });
    mark();
    return () => {
      observer.disconnect();
      block?.removeAttribute("data-marked");
    };
  }, [line]);

  return (
    <article
      ref={pane}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to.
      tabIndex={0}
      aria-label={title}
      className="relative min-h-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]"
    >
      <div className="mx-auto flex max-w-4xl flex-col gap-4 px-4 pt-4 pb-20 sm:px-7">
        <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
          <div className="min-w-[min(18rem,100%)] flex-1">
            <h2 className="font-semibold text-lg tracking-tight wrap-anywhere">
              <bdi lang={languageOf(title)}>{title}</bdi>
            </h2>
            <div className="flex min-h-5 flex-wrap items-center gap-x-3 text-muted text-xs wrap-anywhere">{about}</div>
          </div>
          <div className="flex flex-wrap items-center gap-1.5">{actions}</div>
        </div>
        {children}
      </div>
    </article>
  );
}
