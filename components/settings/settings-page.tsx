"use client";

import { PluginSection } from "@/components/plugin/plugin-section";
import { Page } from "@/components/ui/page";
import { BrowserSection } from "./browser-section";
import { ReviewSection } from "./review-section";
import { SourcesSection } from "./sources-section";

export function SettingsPage() {
  return (
    <Page narrow title="Settings">
      <div className="flex flex-col gap-9">
        <PluginSection />
        <SourcesSection />
        <ReviewSection />
        <BrowserSection />
      </div>
    </Page>
  );
}
