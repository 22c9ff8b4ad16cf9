"use client";

import type { ReactNode } from "react";
import { useAddress } from "@/components/data/address";
import { Section } from "@/components/ui/page";
import { Pending, ToneIcon } from "@/components/ui/states";
import { FindingList } from "./finding-list";
import { FixAllButton } from "./fix-all-button";
import { type Listing, useFindings } from "./use-findings";

const EVERYWHERE = {};
const ROWS_AT_FIRST = 4;

/** What needs the user, across all projects. `children` follow it, and are told while its height is not yet known. */
export function AttentionList({ children }: { children(isPending: boolean): ReactNode }) {
  const address = useAddress();
  const listing: Listing = {
    show: address.get("show"),
    group: address.get("group"),
    set: (changes) => address.set(changes, { replace: true }),
  };
  const { data, error, showMore } = useFindings(EVERYWHERE, listing);
  const actions = data && !data.showsDismissed && <FixAllButton scope={EVERYWHERE} count={data.repairable} />;
  const calm = (
    <p className="flex items-center gap-2 px-3 py-2.5">
      <ToneIcon tone="ok" /> Nothing needs your attention.
    </p>
  );
  return (
    <>
      <Section title="Needs attention" actions={actions}>
        {data ? (
          <FindingList {...{ data, listing, showMore, calm }} scope={EVERYWHERE} rows={ROWS_AT_FIRST} />
        ) : (
          <div className={error ? undefined : "h-136 sm:h-65"}>
            <Pending error={error} />
          </div>
        )}
      </Section>
      {children(!data && !error)}
    </>
  );
}
