"use client";

import { type ReactNode, useMemo } from "react";
import { useCall } from "@/components/data/use-call";
import { formatDate } from "@/components/ui/format";
import { MarksContext } from "@/components/ui/markdown";
import type { Mark } from "@/components/ui/markdown-marks";
import { ToneIcon } from "@/components/ui/states";
import type { CitationState, Commit } from "@/lib/memory/citations";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import type { CitationView } from "@/lib/server/evidence/views";

const DOUBTS_SHOWN = 4;
const UNDERLINED = "underline underline-offset-3";
const DOUBTED = "rounded-xs bg-warn-soft text-warn";

/** In the order in which they are listed. */
const STATES: Record<CitationState, { label: string; className: string }> = {
  removed: { label: "removed", className: `${DOUBTED} line-through` },
  moved: { label: "moved", className: `${DOUBTED} ${UNDERLINED} decoration-wavy` },
  changed: { label: "changed since", className: `${UNDERLINED} decoration-warn decoration-dashed` },
  present: { label: "present", className: "" },
  unseen: { label: "not seen here", className: "" },
};

function fateOf({ state, changes = 0, movedTo, unexplained }: CitationView): string {
  if (unexplained) return "is not in the repository";
  if (state === "moved") return `moved to ${movedTo}`;
  if (state === "changed") return `has changed since, in ${plural(changes, "commit")}`;
  if (state === "unseen") return "has not been seen here since this was written";
  return state === "removed" ? "was removed" : "is present";
}

function markOf(citation: CitationView): Mark {
  const { kind, text, state, commits, unexplained } = citation;
  const latest = commits[0] ? `: “${commits[0].subject}”, ${formatDate(commits[0].dateMs)}` : "";
  const className = unexplained ? DOUBTED : STATES[state].className;
  return { kind, text, state, title: `${text} ${fateOf(citation)}${latest}`, className };
}

interface Props {
  folderId: string;
  /** A note's path, or MEMORY.md. */
  path: string;
  /** For a fact of an index: its first and last line. */
  lines?: { from: number; to: number };
  /** The text. Any `Markdown` in it gets its citations marked. */
  children: ReactNode;
}

/** A text with its citations marked, and under it what became of them. */
export function Evidence({ folderId, path, lines, children }: Props) {
  const { data } = useCall("evidence", { folderId, path });
  const from = lines?.from ?? 1;
  const to = lines?.to ?? Number.POSITIVE_INFINITY;
  const citations = useMemo(() => {
    const shown = data?.citations.filter(({ line }) => from <= line && line <= to) ?? [];
    const byText = groupBy(shown, ({ text }) => text);
    return [...byText.values()].map((mentions) => mentions.find(({ quote }) => quote) ?? mentions[0]);
  }, [data, from, to]);
  const marks = useMemo(() => citations.map(markOf), [citations]);
  return (
    <>
      <MarksContext value={marks}>{children}</MarksContext>
      <Citations citations={citations} limitedBecause={data?.limitedBecause ?? null} />
    </>
  );
}

function Citations({ citations, limitedBecause }: { citations: CitationView[]; limitedBecause: string | null }) {
  if (!citations.length) return null;
  const doubts = citations.filter(({ quote }) => quote).slice(0, DOUBTS_SHOWN);
  const groups = Object.entries(STATES)
    .map(([state, { label }]) => ({ label, alike: citations.filter((citation) => citation.state === state) }))
    .filter(({ alike }) => alike.length);
  const others = groups.flatMap(({ alike }) => alike).filter((citation) => !doubts.includes(citation));
  return (
    <section aria-label="What it cites" className="mt-3 flex flex-col gap-3">
      {doubts.length > 0 && (
        <ul className="flex flex-col gap-3 rounded-lg border bg-surface px-3 py-2.5">
          {doubts.map((citation) => (
            <CitationRow key={citation.text} citation={citation} />
          ))}
        </ul>
      )}
      {others.length > 0 && (
        <details>
          <summary className="cursor-pointer py-1 text-muted text-xs">
            Of what it cites: {groups.map(({ label, alike }) => `${alike.length} ${label}`).join(", ")}
          </summary>
          <ul className="mt-1 flex flex-col gap-2">
            {others.map((citation) => (
              <CitationRow key={citation.text} citation={citation} />
            ))}
          </ul>
        </details>
      )}
      {limitedBecause && (
        <p className="text-muted text-xs">Less is known of what it cites, because {limitedBecause}.</p>
      )}
    </section>
  );
}

function CitationRow({ citation }: { citation: CitationView }) {
  const { text, quote, commits } = citation;
  return (
    <li className="flex gap-2 wrap-anywhere">
      {quote && <ToneIcon tone="warning" className="mt-0.5" />}
      <div className="flex min-w-0 flex-col gap-1">
        <p>
          <bdi className="font-medium font-mono text-[0.92em]">{text}</bdi> {fateOf(citation)}
        </p>
        {quote && (
          <blockquote dir="auto" className="border-s-2 ps-2 text-muted">
            {quote.before}
            <mark className={DOUBTED}>{text}</mark>
            {quote.after}
          </blockquote>
        )}
        {commits.map((commit) => (
          <CommitLine key={commit.id} commit={commit} />
        ))}
      </div>
    </li>
  );
}

const CommitLine = ({ commit: { id, subject, dateMs } }: { commit: Commit }) => (
  <p className="text-muted text-xs">
    <span title={id} className="font-mono">
      {id.slice(0, 7)}
    </span>{" "}
    <bdi className="text-ink">{subject}</bdi> · <span className="whitespace-nowrap">{formatDate(dateMs)}</span>
  </p>
);
