"use client";

import { useAddress } from "@/components/data/address";
import { Page } from "@/components/ui/page";
import { Tabs } from "@/components/ui/tabs";
import { ChangesTab } from "./changes-tab";
import { TrashTab } from "./trash-tab";

export function ActivityPage() {
  const address = useAddress();
  const isTrash = address.get("tab") === "trash";
  const page = Math.max(1, Number.parseInt(address.get("page")?.slice(0, 6) ?? "", 10) || 1);
  const tabs = [
    { label: "Changes", href: "/activity", current: !isTrash },
    { label: "Trash", href: "/activity?tab=trash", current: isTrash },
  ];
  return (
    <Page title="Activity" lead="What was written to memory, by whom, and the way to take it back.">
      <div className="flex flex-col gap-4">
        <Tabs label="Activity" tabs={tabs} />
        {isTrash ? <TrashTab page={page} /> : <ChangesTab page={page} />}
      </div>
    </Page>
  );
}
