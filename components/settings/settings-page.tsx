"use client";

import { Page } from "@/components/ui/page";
import { BrowserSection } from "./browser-section";
import { ReviewSection } from "./review-section";
import { SourcesSection } from "./sources-section";

export function SettingsPage() {
  return (
    <Page narrow title="Settings">
      <div className="flex flex-col gap-9">
        <SourcesSection />
        <ReviewSection />
        <BrowserSection />
      </div>
    </Page>
  );
}
