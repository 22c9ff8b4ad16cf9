import { ChevronRight } from "lucide-react";
import { href } from "@/components/data/address";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { formatNumber } from "@/components/ui/format";
import { Pending } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";
import { Card, Figure, ROW } from "./card";

/** `scope` is a project's or a folder's id. Titles open with its `name`, which goes without saying here. */
export function DecisionsCard({ scope, name }: { scope: string; name: string }) {
  const { data, error } = useCall("waitingDecisions", {});
  const waiting = data?.[scope];
  const more = waiting && { label: "Start review", href: href("/review", { view: "decisions", scope }) };
  return (
    <Card title="Waiting for you" more={more} className="min-h-44">
      {!data && <Pending error={error} />}
      {data && !waiting && <p className="m-auto pb-6 text-muted">Nothing here needs a decision.</p>}
      {waiting && (
        <>
          <Figure value={formatNumber(waiting.count)}>
            {waiting.count === 1 ? "decision" : "decisions"}, about {plural(waiting.minutes, "minute")}
          </Figure>
          <ol>
            {waiting.first.map(({ id, title }) => (
              <li key={id}>
                <AppLink
                  href={href("/review", { view: "decisions", scope, decision: id })}
                  title={title}
                  className={ROW}
                >
                  <bdi className="min-w-0 flex-1 py-1 @sm:truncate wrap-anywhere first-letter:uppercase">
                    {title.startsWith(`${name}: `) ? title.slice(name.length + 2) : title}
                  </bdi>
                  <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted" />
                </AppLink>
              </li>
            ))}
          </ol>
        </>
      )}
    </Card>
  );
}
