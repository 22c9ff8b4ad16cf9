"use client";

import dynamic from "next/dynamic";
import { href, useAddress } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { Page } from "@/components/ui/page";
import { Pending } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { AgendaView } from "./agenda";
import { Reviewing } from "./reviewing";
import { Start } from "./start";
import { Summary } from "./summary";
import { useTaughtCount } from "./use-taught-count";

const Taught = dynamic(() => import("./taught"));

export function ReviewPage() {
  const address = useAddress();
  const readOnly = useReadOnly();
  const { data: review, error } = useCall("review", {});
  const taught = useTaughtCount(!review || address.get("view") !== null);
  const view = address.get("view");
  const scope = address.get("scope");

  if (review && !view && !readOnly && (!scope || scope === review.scope)) {
    return review.isEnded || !review.left ? <Summary review={review} /> : <Reviewing key={review.id} review={review} />;
  }
  const tab = view === "taught" || view === "start" ? view : "decisions";
  const tabs = [
    { label: "Decisions", href: href("/review", { view: "decisions", scope }), current: tab === "decisions" },
    { label: "By age", href: href("/review", { view: "start", scope }), current: tab === "start" },
    {
      label: `Taught more than once${taught ? ` (${taught})` : ""}`,
      href: "/review?view=taught",
      current: tab === "taught",
    },
  ];
  const pages = { decisions: AgendaView, start: Start, taught: Taught };
  const Shown = pages[tab];
  return (
    <Page title="Review" lead="What needs a decision, the most harmful first. All but a redaction can be undone.">
      <Tabs label="Kinds of review" tabs={tabs} />
      {review === undefined && !view ? <Pending error={error} /> : <Shown />}
    </Page>
  );
}
