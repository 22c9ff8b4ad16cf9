import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { type Params, useAddress } from "@/components/data/address";
import { PlainText } from "@/components/ui/markdown";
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
  const { problem, untrustedTarget, text, encoding, realFile } = detail;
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
    <>
      <Tabs label="Views of this file" tabs={tabs} />
      {current === "raw" && (
        <PlainText text={text}>{encoding !== "utf-8" && `Saved as ${encoding.toUpperCase()}.`}</PlainText>
      )}
      {current === "history" && <FileHistory realFile={realFile} />}
      {current !== "raw" && current !== "history" && children}
    </>
  );
}
