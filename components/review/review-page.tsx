"use client";

import dynamic from "next/dynamic";
import { useAddress } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { Page } from "@/components/ui/page";
import { Pending } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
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
  const isTaught = view === "taught";
  const tabs = [
    { label: "Is this still true?", href: "/review", current: !isTaught },
    { label: `Taught more than once${taught ? ` (${taught})` : ""}`, href: "/review?view=taught", current: isTaught },
  ];
  return (
    <Page narrow title="Review" lead="One memory at a time, the most doubtful first. Every step can be undone.">
      <Tabs label="Kinds of review" tabs={tabs} />
      {isTaught ? <Taught /> : review === undefined ? <Pending error={error} /> : <Start />}
    </Page>
  );
}
