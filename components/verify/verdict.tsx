import { href, noteHref } from "@/components/data/address";
import type { CallOutput } from "@/components/data/api";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { ButtonLink } from "@/components/ui/button";
import { formatDate } from "@/components/ui/format";
import { Badge } from "@/components/ui/states";
import { KeepHolding } from "./keep-holding";

type Shown = NonNullable<CallOutput<"verdict">>;

const LOOKS = {
  holds: { label: "Holds", tone: "ok" },
  outdated: { label: "Outdated", tone: "warning" },
  contradicts: { label: "Contradicts", tone: "warning" },
  unsure: { label: "Unsure", tone: "info" },
} as const;

export const VerdictBadge = ({ verdict }: Pick<Shown, "verdict">) => (
  <Badge tone={LOOKS[verdict].tone}>{LOOKS[verdict].label}</Badge>
);

export const whenChecked = ({ at, commit }: Pick<Shown, "at" | "commit">) =>
  `Claude checked it on ${formatDate(at)}${commit ? `, at commit ${commit.slice(0, 7)}` : ""}.`;

export function Quotes({ quotes }: Pick<Shown, "quotes">) {
  return (
    <ul aria-label="Quoted lines" className="flex flex-col gap-2">
      {quotes.map(({ path, line, text, folderId }) => (
        <li key={`${path}:${line}`} className="border-s-2 ps-2 text-xs wrap-anywhere">
          {folderId ? (
            <AppLink href={noteHref(folderId, path, { line })} className="link inline-block py-1">
              {path}, line {line}
            </AppLink>
          ) : (
            <bdi className="text-muted">
              {path}, line {line}
            </bdi>
          )}
          <blockquote dir="auto" className="whitespace-pre-wrap font-mono">
            {text}
          </blockquote>
        </li>
      ))}
    </ul>
  );
}

/** What Claude last said of a note or an index. Nothing, if it was never asked. */
export function VerdictLine({ folderId, path, className }: { folderId: string; path: string; className?: string }) {
  const { data: shown } = useCall("verdict", { folderId, path });
  if (!shown) return null;
  const { verdict, reason, quotes, isOutOfDate, decisionId } = shown;
  return (
    <section aria-label="Claude's verdict" className={className}>
      {isOutOfDate ? (
        <p className="text-muted">{whenChecked(shown)} It has changed since, so that verdict is out of date.</p>
      ) : (
        <div className="flex flex-wrap items-start gap-x-3 gap-y-1">
          <details className="min-w-48 flex-1">
            <summary className="py-1 text-muted">
              <VerdictBadge verdict={verdict} /> {whenChecked(shown)}
            </summary>
            <p dir="auto" className="mb-2 wrap-anywhere">
              {reason}
            </p>
            <Quotes quotes={quotes} />
          </details>
          {verdict === "holds" && <KeepHolding scope={folderId} />}
          {decisionId && <ButtonLink href={href("/review", { decision: decisionId })}>Review the verdict</ButtonLink>}
        </div>
      )}
    </section>
  );
}
