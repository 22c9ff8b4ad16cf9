import { ArrowUp, ClipboardCopy } from "lucide-react";
import { useState } from "react";
import { useAddress } from "@/components/data/address";
import { type CallOutput, call } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/fields";
import { Badge, Empty, Pending } from "@/components/ui/states";
import { copyText, toastError } from "@/components/ui/toast";
import { plural } from "@/lib/memory/text/words";
import { CardSource } from "./card";
import { PromoteDialog } from "./promote-dialog";
import { Wording } from "./wording";

type Group = CallOutput<"taught">["groups"][number];
type Copy = Group["copies"][number];

interface Promoting {
  cards: Copy[];
  wording: string;
  keepsCards: boolean;
}

const PAGE = 20;
const plain = ({ text }: Copy) => text.replaceAll("**", "").replace(/\n{2,}/g, "\n");

function summaryOf({ copyCount, projects, opposedProjects }: Group): string {
  if (projects === 1) return "These projects may contradict each other";
  const copies = `${plural(copyCount, "copy", "copies")} in ${plural(projects, "project")}`;
  return opposedProjects ? `${copies}; ${plural(opposedProjects, "project")} may say otherwise` : copies;
}

export default function Taught() {
  const address = useAddress();
  const apart = address.get("apart") !== null;
  const [shown, setShown] = useState(PAGE);
  const [promoting, setPromoting] = useState<Promoting | null>(null);
  const { data, error } = useCall("taught", { shown, apart }, { keep: true });
  if (!data) return <Pending error={error} />;
  return (
    <>
      {data.total ? (
        <p className="text-muted">
          Claude has no global memory, so one rule gets taught in project after project. Say it once in your global
          CLAUDE.md and the copies can go. <mark className="font-normal">Marked words</mark> are where the copies
          differ.
        </p>
      ) : (
        <Empty title={apart ? "No group is left apart" : "Nothing is taught twice"}>
          {!apart && "A rule shows here when two or more projects remember it, also in other words."}
        </Empty>
      )}
      {data.groups.map((group) => (
        <TaughtGroup key={group.key} group={group} apart={apart} onPromote={setPromoting} />
      ))}
      {data.total > shown && (
        <Button className="self-start" onClick={() => setShown(shown + PAGE)}>
          Show more of {plural(data.total, "group")}
        </Button>
      )}
      {(apart || data.others > 0) && (
        <AppLink className="link self-start" href={address.with({ apart: apart ? null : 1 })}>
          {apart ? "Back to the open groups" : `${plural(data.others, "group")} that you left apart`}
        </AppLink>
      )}
      {promoting && (
        <PromoteDialog title="Say it once" {...promoting} prefer="global" onClose={() => setPromoting(null)} />
      )}
    </>
  );
}

function TaughtGroup({ group, apart, onPromote }: { group: Group; apart: boolean; onPromote(what: Promoting): void }) {
  const readOnly = useReadOnly();
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const [leadId, setLeadId] = useState<string>();
  const picked = group.copies.find(({ id }) => id === leadId);
  // Whoever picks the other side's wording does not mean to delete this side's copies.
  const isTicked = (copy: Copy) =>
    ticks[copy.id] ?? (picked ? copy.isOpposed === picked.isOpposed && !copy.saysMore : copy.isPreselected);
  const chosen = group.copies.filter(isTicked);
  const lead = picked ?? chosen[0] ?? (group.hasMajority ? group.copies[0] : undefined);
  const comparedWith = (copy: Copy) =>
    lead && copy !== lead ? [lead] : group.copies.filter((other) => other !== copy);
  const promote = () => {
    if (!lead) return;
    // With nothing ticked, the rule is written and every copy stays.
    onPromote({ cards: chosen.length ? chosen : group.copies, wording: lead.shared, keepsCards: !chosen.length });
  };
  const title = group.copies[0]?.description ?? group.copies[0]?.title;

  return (
    <article aria-label={title} className="panel">
      <header className="border-b bg-surface px-4 py-2.5">
        <h2 dir="auto" className="line-clamp-2 font-semibold text-base wrap-anywhere">
          {title}
        </h2>
        <p className="text-muted text-xs">{summaryOf(group)}</p>
      </header>
      <ul className="divide-y">
        {group.copies.map((copy) => (
          <li key={copy.id} className="flex flex-col gap-1 px-4 py-2.5">
            <div className="flex min-h-7 flex-wrap items-center gap-2">
              {!readOnly && (
                <Checkbox
                  aria-label={`Include ${copy.path} of ${copy.scopeName}`}
                  checked={chosen.includes(copy)}
                  onChange={({ target }) => setTicks({ ...ticks, [copy.id]: target.checked })}
                />
              )}
              <div className="min-w-40 flex-1">
                <CardSource card={copy} />
              </div>
              {copy.isOpposed && <Badge tone="warning">Says otherwise</Badge>}
              {!copy.isOpposed && copy.saysMore && <Badge tone="info">Has lines of its own</Badge>}
              {copy === lead ? (
                <Badge tone="ok">This wording</Badge>
              ) : (
                !readOnly && (
                  <Button variant="quiet" onClick={() => setLeadId(copy.id)}>
                    Use this wording
                  </Button>
                )
              )}
            </div>
            {lead && copy !== lead && copy.wording === lead.wording && copy.isOpposed === lead.isOpposed ? (
              <p className="text-muted">The same, word for word.</p>
            ) : (
              <Wording text={plain(copy)} others={comparedWith(copy).map(plain)} />
            )}
          </li>
        ))}
      </ul>
      <footer className="flex flex-wrap items-center justify-end gap-2 border-t px-4 py-2.5">
        <Button
          variant="quiet"
          icon={ClipboardCopy}
          className="me-auto"
          onClick={() => copyText(group.prompt, "a prompt to paste into Claude Code")}
        >
          Copy as prompt
        </Button>
        {!readOnly && (
          <>
            <Button onClick={() => call("leaveApart", { groupKey: group.key, apart: !apart }).catch(toastError)}>
              {apart ? "Show again" : "Leave apart"}
            </Button>
            <Button variant="primary" icon={ArrowUp} disabled={!lead} onClick={promote}>
              Promote once
            </Button>
          </>
        )}
      </footer>
    </article>
  );
}
