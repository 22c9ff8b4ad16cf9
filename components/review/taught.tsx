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
import { plural } from "@/lib/memory/words";
import { CardSource } from "./card";
import { PromoteDialog } from "./promote-dialog";
import { Wording } from "./wording";

type Group = CallOutput<"taught">["groups"][number];
type Copy = Group["copies"][number];

const PAGE = 20;
const plain = ({ text }: Copy) => text.replaceAll("**", "").replace(/\n{2,}/g, "\n");

export default function Taught() {
  const address = useAddress();
  const apart = address.get("apart") !== null;
  const [shown, setShown] = useState(PAGE);
  const [promoting, setPromoting] = useState<Copy[] | null>(null);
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
        <PromoteDialog title="Say it once" cards={promoting} prefer="global" onClose={() => setPromoting(null)} />
      )}
    </>
  );
}

function TaughtGroup({ group, apart, onPromote }: { group: Group; apart: boolean; onPromote(copies: Copy[]): void }) {
  const readOnly = useReadOnly();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [leadId, setLeadId] = useState<string>();
  const chosen = group.copies.filter(({ id }) => !leftOut.includes(id));
  const lead = chosen.find(({ id }) => id === leadId) ?? chosen[0];
  const others = group.copies.filter((copy) => copy !== lead);
  const title = group.copies[0]?.description ?? group.copies[0]?.title;

  return (
    <article aria-label={title} className="panel">
      <header className="border-b bg-surface px-4 py-2.5">
        <h2 dir="auto" className="line-clamp-2 font-semibold text-base wrap-anywhere">
          {title}
        </h2>
        <p className="text-muted text-xs">
          {plural(group.copies.length, "copy", "copies")} in {plural(group.projects, "project")}
        </p>
      </header>
      <ul className="divide-y">
        {group.copies.map((copy) => (
          <li key={copy.id} className="flex flex-col gap-1 px-4 py-2.5">
            <div className="flex min-h-7 flex-wrap items-center gap-2">
              {!readOnly && (
                <Checkbox
                  aria-label={`Include ${copy.path} of ${copy.scopeName}`}
                  checked={chosen.includes(copy)}
                  onChange={({ target }) =>
                    setLeftOut(target.checked ? leftOut.filter((id) => id !== copy.id) : [...leftOut, copy.id])
                  }
                />
              )}
              <div className="min-w-40 flex-1">
                <CardSource card={copy} />
              </div>
              {copy === lead ? (
                <Badge tone="ok">This wording</Badge>
              ) : (
                chosen.includes(copy) && (
                  <Button variant="quiet" onClick={() => setLeadId(copy.id)}>
                    Use this wording
                  </Button>
                )
              )}
            </div>
            {lead && copy !== lead && copy.text === lead.text ? (
              <p className="text-muted">The same, word for word.</p>
            ) : (
              <Wording text={plain(copy)} other={(copy === lead ? others : [lead ?? copy]).map(plain).join("\n")} />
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
            <Button
              variant="primary"
              icon={ArrowUp}
              disabled={!lead}
              onClick={() => lead && onPromote([lead, ...chosen.filter((copy) => copy !== lead)])}
            >
              Promote once
            </Button>
          </>
        )}
      </footer>
    </article>
  );
}
