"use client";

import { href, useAddress } from "@/components/data/address";
import { Page } from "@/components/ui/page";
import { Tabs } from "@/components/ui/tabs";
import { BackupSection } from "./backup-section";
import { ExportSection } from "./export-section";
import { RestoreSection } from "./restore-section";
import { SourcesSection } from "./sources-section";
import { SyncSection } from "./sync-section";

const TABS = [
  { id: null, label: "Back up", View: BackupSection },
  { id: "restore", label: "Restore", View: RestoreSection },
  { id: "sync", label: "Synced folder", View: SyncSection },
  { id: "export", label: "Export", View: ExportSection },
  { id: "sources", label: "Where we look", View: SourcesSection },
] as const;

export function BackupPage() {
  const wanted = useAddress().get("tab");
  const current = TABS.find(({ id }) => id === wanted) ?? TABS[0];
  const tabs = TABS.map(({ id, label }) => ({ label, href: href("/backup", { tab: id }), current: id === current.id }));
  return (
    <Page narrow title="Backup and sync" lead="Keep Claude’s memory safe, and take it to another machine.">
      <Tabs label="Backup and sync" tabs={tabs} />
      <current.View />
    </Page>
  );
}
