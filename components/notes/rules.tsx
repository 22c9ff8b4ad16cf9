import clsx from "clsx";
import { Pencil } from "lucide-react";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { CLOSED_READER, useAddress } from "@/components/data/address";
import { useCall } from "@/components/data/use-call";
import { FileEditor } from "@/components/editor/file-editor";
import { PromoteButton } from "@/components/review/promote-button";
import { AppLink } from "@/components/ui/app-link";
import { Button, ButtonLink } from "@/components/ui/button";
import { Age, formatNumber } from "@/components/ui/format";
import { Highlight } from "@/components/ui/highlight";
import { languageOf } from "@/components/ui/language";
import { Markdown } from "@/components/ui/markdown";
import { Pending } from "@/components/ui/states";
import { TypeLabel } from "@/components/ui/type-label";
import type { RuleText } from "@/lib/server/notes/rule-texts";
import type { Listed } from "./filters";
import { DoubtsMark, ReachMark } from "./table/columns";
import type { Listing } from "./use-listing";
import type { Opening } from "./use-opening";
import type { Ticks } from "./use-ticks";

/** This many more are drawn each time the end of the page comes near. */
const BATCH = 40;

interface Shared {
  listing: Listing;
  opening: Opening;
  ticks: Ticks | null;
}

function Rule({ row, text, listing: { terms, lookups }, opening, ticks }: Shared & { row: Listed; text: RuleText }) {
  const address = useAddress();
  const { folderId, path } = row;
  const details = [
    { label: "", value: text.opening },
    { label: "Why", value: text.why },
    { label: "How to apply", value: text.howToApply },
  ];
  return (
    <>
      {text.rule ? (
        <div className="font-medium">
          <Markdown text={text.rule} folderId={folderId} from={path} />
        </div>
      ) : (
        <p className={clsx("text-base", row.problem && "text-warn")}>{row.problem ?? "This note has no text."}</p>
      )}
      {details.map(
        ({ label, value }) =>
          value && (
            <p
              key={label}
              dir="auto"
              lang={languageOf(value)}
              className="line-clamp-2 text-muted leading-relaxed wrap-anywhere"
            >
              {label && <span className="font-medium text-ink">{label}: </span>}
              <Highlight text={value} terms={terms} />
            </p>
          ),
      )}
      <div className="flex items-center gap-x-3 whitespace-nowrap text-muted text-xs max-md:flex-wrap">
        {ticks && (
          <input
            type="checkbox"
            aria-label={`Select ${row.title}`}
            checked={ticks.has(row)}
            onChange={(event) => ticks.toggle(row, (event.nativeEvent as MouseEvent).shiftKey)}
            className="size-3.5"
          />
        )}
        <TypeLabel type={row.type} />
        <AppLink
          {...opening.linkTo(row)}
          className="max-w-full truncate py-1 underline decoration-line underline-offset-2 hover:text-ink"
        >
          <Highlight text={row.title} terms={terms} />
        </AppLink>
        <Age ms={row.dateMs} />
        <ReachMark row={row} />
        <DoubtsMark row={row} lookups={lookups} />
        {ticks && !row.problem && (
          <span className="ms-auto flex">
            <ButtonLink
              variant="quiet"
              icon={Pencil}
              {...address.link({ ...CLOSED_READER, folder: folderId, note: path, edit: 1 })}
            >
              Edit
            </ButtonLink>
            <PromoteButton folderId={folderId} path={path} isInList />
          </span>
        )}
      </div>
    </>
  );
}

/** A button that also presses itself when it comes near the window. */
function More({ left, onMore }: { left: number; onMore(): void }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const root = button.current?.closest("[data-scroller]");
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && button.current?.click(), {
      root,
      rootMargin: "800px",
    });
    if (button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, []);
  return (
    <Button ref={button} className="mt-4" onClick={onMore}>
      Show more of the {formatNumber(left)} left
    </Button>
  );
}

/** Every feedback and user note on one page, the rule first. `edited` shows its form in its place. */
export function Rules({ edited, ...shared }: Shared & { edited: Listed | null }) {
  const { listing, opening } = shared;
  const { shown, groups, identity } = listing;
  const address = useAddress();
  const [grown, setGrown] = useState({ identity, limit: BATCH });
  const limit = Math.max(
    grown.identity === identity ? grown.limit : BATCH,
    Math.ceil((opening.current + 1) / BATCH) * BATCH,
  );
  if (grown.identity !== identity || grown.limit !== limit) setGrown({ identity, limit });
  const drawn = new Set(shown.slice(0, limit));
  const notes = [...drawn].map(({ folderId, path }) => ({ folderId, path }));
  const { data: texts, error, isPlaceholderData } = useCall("ruleTexts", { notes }, { keep: true });

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void scroller.current?.scrollTo({ top: 0 }), [identity]);
  const current = shown[opening.current];
  const isCurrentDrawn = Boolean(current && texts?.[current.key]);
  useEffect(() => {
    if (isCurrentDrawn) scroller.current?.querySelector("[data-current]")?.scrollIntoView({ block: "nearest" });
  }, [current?.key, isCurrentDrawn]);

  function item(row: Listed) {
    const text = texts?.[row.key];
    if (!drawn.has(row) || !text) return null;
    const { folderId, path } = row;
    return (
      <li
        key={row.key}
        tabIndex={-1}
        data-current={row === current || undefined}
        className={clsx(
          "flex scroll-mt-10 flex-col gap-1.5 border-b px-3 pt-3.5 pb-2 outline-none",
          row === current && !edited && "chosen",
        )}
      >
        {row === edited ? (
          <div className="panel mb-1.5 flex flex-col overflow-clip!">
            <FileEditor
              target={{ kind: "note", folderId, path }}
              onClose={() => address.set(CLOSED_READER, { replace: true })}
            />
          </div>
        ) : (
          <Rule row={row} text={text} {...shared} />
        )}
      </li>
    );
  }
  return (
    <div ref={scroller} data-scroller className="relative min-h-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]">
      <div className="mx-auto max-w-3xl pb-20">
        {!texts || error ? <Pending error={error} /> : null}
        {groups
          .filter(({ rows }) => texts && rows.some((row) => drawn.has(row)))
          .map(({ heading, rows }) => (
            <section key={heading} className="mt-3">
              <h2
                className={clsx(
                  heading ? "flex items-baseline gap-2 border-b bg-canvas px-3 py-2" : "sr-only",
                  // A form's own head, with Save, takes the top.
                  heading && !(edited && rows.includes(edited)) && "sticky top-0 z-20",
                )}
              >
                <bdi className="truncate font-semibold text-lg tracking-tight">{heading ?? "Rules"}</bdi>{" "}
                <span className="text-muted text-xs">{formatNumber(rows.length)}</span>
              </h2>
              <ul>{rows.map(item)}</ul>
            </section>
          ))}
        {texts && !isPlaceholderData && shown.length > limit && (
          <More key={limit} left={shown.length - limit} onMore={() => setGrown({ identity, limit: limit + BATCH })} />
        )}
      </div>
    </div>
  );
}
