import { hrefOf } from "@/components/activity/actions";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { Age, Path } from "@/components/ui/format";

/** For a note that was promoted and left in memory: where its text went. */
export function PromotedLine({ folderId, path }: { folderId: string; path: string }) {
  const { data } = useCall("promotedTo", { folderId, path });
  if (!data) return null;
  const { at, to, line } = data;
  const there = hrefOf(to, { line });
  const file = <Path path={to.file} />;
  return (
    <p className="text-muted wrap-anywhere">
      Promoted to{" "}
      {there ? (
        <AppLink href={there} className="link">
          {file}
        </AppLink>
      ) : (
        file
      )}{" "}
      <Age ms={Date.parse(at)} />. An edit here does not change that copy.
    </p>
  );
}
