import { Clock } from "lucide-react";
import type { ReactNode } from "react";
import { Evidence } from "@/components/audit/evidence";
import { FindingActions } from "@/components/audit/finding-actions";
import { Related } from "@/components/audit/related";
import { noteHref } from "@/components/data/address";
import { AppLink } from "@/components/ui/app-link";
import { Markdown } from "@/components/ui/markdown";
import { MaskContext, RevealSecrets, useMask } from "@/components/ui/secrets";
import { ToneIcon } from "@/components/ui/states";
import { TypeLabel } from "@/components/ui/type-label";
import { VerdictLine } from "@/components/verify/verdict";
import { maskerOf } from "@/lib/memory/text/mask";
import { plural } from "@/lib/memory/text/words";
import type { Question } from "./deck";

type Located = Pick<Question, "folderId" | "path" | "line" | "scopeName" | "agent" | "type" | "kind">;

export function CardSource({ card: { folderId, path, line, scopeName, agent, type, kind } }: { card: Located }) {
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-0.5 text-xs">
      <bdi className="font-semibold wrap-anywhere">
        {scopeName}
        {agent && (agent === scopeName ? " (agent)" : ` (${agent} agent)`)}
      </bdi>
      <TypeLabel type={type} kind={kind} />
      <AppLink href={noteHref(folderId, path, { line })} className="link py-1 wrap-anywhere">
        {line ? `${path}, line ${line}` : path}
      </AppLink>
    </span>
  );
}

interface Props {
  card: Question;
  /** Why a decision holds it, where no finding says so. */
  remark?: string;
  /** Takes the place of the text while it is being edited. */
  children?: ReactNode;
}

/** What is needed to decide: the doubted lines first, then the text with its evidence and neighbours beside it. */
export function Card({ card, remark, children }: Props) {
  const { id, kind, description, reasons, leadsTo, body, isCut, folderId, path, secrets } = card;
  const mask = useMask(id, secrets);
  const title = mask(card.title);
  const hide = maskerOf(secrets);
  // A fact comes with the secrets of its whole index.
  const showsSecret = secrets.length > 0 && [card.title, description ?? "", body].some((text) => hide(text) !== text);
  return (
    <article aria-label={title} className="@container panel shadow-xs">
      <header className="flex flex-col gap-1 px-4 py-3 sm:px-5">
        <div className="flex items-start justify-between gap-2">
          <CardSource card={card} />
          {showsSecret && <RevealSecrets id={id} className="shrink-0" />}
        </div>
        {kind === "note" && (
          <h2 dir="auto" className="font-semibold text-lg wrap-anywhere">
            {title}
          </h2>
        )}
        {description && (
          <p dir="auto" className="line-clamp-4 text-base text-muted wrap-anywhere">
            {mask(description)}
          </p>
        )}
        <VerdictLine folderId={folderId} path={path} />
      </header>
      <ul aria-label="Why it is asked" className="flex flex-col gap-1.5 border-y bg-surface px-4 py-2.5 sm:px-5">
        {remark && <li className="font-medium wrap-anywhere">{remark}</li>}
        {reasons.map(({ tone, text, finding, quote }, at) => (
          <li key={finding?.id ?? at} className="flex flex-wrap gap-2 wrap-anywhere">
            {tone === "fact" ? (
              <Clock aria-hidden className="mt-0.5 size-3.5 shrink-0 text-muted" />
            ) : (
              <ToneIcon tone={tone} className="mt-0.5" />
            )}
            <div className="min-w-0 flex-1 basis-48">
              <span className={tone === "fact" ? "text-muted" : "font-medium"}>{text}</span>
              {quote && (
                <blockquote dir="auto" className="mt-1 border-warn/50 border-s-2 ps-2 text-muted">
                  {mask(quote)}
                </blockquote>
              )}
            </div>
            {finding && !children && (
              <div className="-my-0.5 ms-auto shrink-0">
                <FindingActions finding={finding} dismissed={false} href={null} />
              </div>
            )}
          </li>
        ))}
        {leadsTo > 0 && (
          <li className="flex gap-2">
            <ToneIcon tone="warning" className="mt-0.5" />
            Claude finds {plural(leadsTo, "other note")} through the links in this one.
          </li>
        )}
      </ul>
      {children ?? (
        <div className="grid items-start gap-x-6 gap-y-3 px-4 py-4 sm:px-5 @2xl:grid-rows-[auto_1fr] @2xl:has-[>section]:grid-cols-[minmax(0,1fr)_17rem]">
          <Evidence folderId={folderId} path={path} lines={card.lines ?? undefined}>
            <div className="min-w-0 @2xl:row-span-2">
              {body.trim() ? (
                <MaskContext value={mask}>
                  <Markdown text={body} folderId={folderId} from={path} />
                </MaskContext>
              ) : (
                <p className="text-muted">It has no text.</p>
              )}
              {isCut && <p className="mt-3 text-muted text-xs">Only the start is shown. Open the note for the rest.</p>}
            </div>
          </Evidence>
          {kind === "note" && <Related folderId={folderId} path={path} />}
        </div>
      )}
    </article>
  );
}
