import { href, lostHref } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { CAUSE_LABELS } from "./cause-labels";
import { SharedSlugNotice } from "./shared-slug-notice";

/** On a folder's page: says so if Claude no longer loads it, or loads it for two projects by accident. */
export function LostNotice({ folderId }: { folderId: string }) {
  const { data } = useCall("stranded", {});
  const readOnly = useReadOnly();
  const shared = data?.sharedSlugs.find((item) => item.folderId === folderId);
  if (shared) return <SharedSlugNotice roots={shared.roots} />;
  const stranded = data?.folders.find((item) => item.folderId === folderId);
  if (!stranded) return null;
  const action = (
    <>
      <ButtonLink href={lostHref(folderId)}>See why</ButtonLink>
      {!readOnly && <ButtonLink href={href("/lost", { reconnect: folderId })}>Reconnect…</ButtonLink>}
    </>
  );
  return (
    <Notice tone={stranded.ignored ? "info" : "warning"} action={action}>
      <strong className="font-semibold">Claude does not load this memory here.</strong> {CAUSE_LABELS[stranded.cause]}.
    </Notice>
  );
}
