"use client";

import { useEffect } from "react";
import { href, useAddress, useNavigate } from "@/components/data/address";
import { Page } from "@/components/ui/page";
import { Tabs } from "@/components/ui/tabs";
import { BackupSection } from "./backup-section";
import { ExportSection } from "./export-section";
import { RestoreSection } from "./restore-section";
import { SyncSection } from "./sync-section";

const TABS = [
  { id: null, label: "Back up", View: BackupSection },
  { id: "restore", label: "Restore", View: RestoreSection },
  { id: "sync", label: "Synced folder", View: SyncSection },
  { id: "export", label: "Export", View: ExportSection },
] as const;

export function BackupPage() {
  const wanted = useAddress().get("tab");
  const navigate = useNavigate();
  // Bookmarks of the tab that became Settings still lead there.
  useEffect(() => {
    if (wanted === "sources") navigate("/settings", { replace: true });
  }, [wanted, navigate]);
  const current = TABS.find(({ id }) => id === wanted) ?? TABS[0];
  const tabs = TABS.map(({ id, label }) => ({ label, href: href("/backup", { tab: id }), current: id === current.id }));
  return (
    <Page narrow title="Backup and sync" lead="Keep Claude’s memory safe, and take it to another machine.">
      <Tabs label="Backup and sync" tabs={tabs} />
      <current.View />
    </Page>
  );
}
