import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { type Params, useAddress } from "@/components/data/address";
import { PlainText } from "@/components/ui/markdown";
import { MaskContext, RevealSecrets, useMask } from "@/components/ui/secrets";
import { Notice } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import type { FileDetail } from "@/lib/server/browse/details";
import { TrustButton } from "./trust-button";

const FileHistory = dynamic(() => import("@/components/activity/file-history").then((module) => module.FileHistory));

const VIEWS = [
  { view: null, label: "Formatted" },
  { view: "raw", label: "Raw" },
  { view: "history", label: "History" },
];

/** A file formatted (`children`), raw, or through time; or why it cannot be read. */
export function FileViews({ detail, opens, children }: { detail: FileDetail; opens?: Params; children: ReactNode }) {
  const address = useAddress();
  const { problem, untrustedTarget, text, encoding, realFile, secrets } = detail;
  const mask = useMask(realFile, secrets);
  if (problem)
    return (
      <Notice tone="warning" action={untrustedTarget && <TrustButton path={untrustedTarget} />}>
        {problem}
      </Notice>
    );
  const current = address.get("view");
  const tabs = VIEWS.map(({ view, label }) => ({
    label,
    href: address.with({ ...opens, view, line: null }),
    current: view === current,
  }));
  return (
    <MaskContext value={mask}>
      <div className="relative">
        <Tabs label="Views of this file" tabs={tabs} />
        {secrets.length > 0 && current !== "history" && (
          <RevealSecrets id={realFile} className="end-0 top-0 max-[25rem]:mt-1 min-[25rem]:absolute" />
        )}
      </div>
      {current === "raw" && (
        <PlainText text={text}>{encoding !== "utf-8" && `Saved as ${encoding.toUpperCase()}.`}</PlainText>
      )}
      {current === "history" && <FileHistory realFile={realFile} />}
      {current !== "raw" && current !== "history" && children}
    </MaskContext>
  );
}
