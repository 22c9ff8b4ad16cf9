import { hrefOf } from "@/components/activity/actions";
import { href } from "@/components/data/address";
import { useCall } from "@/components/data/use-call";
import { ButtonLink } from "@/components/ui/button";
import { Age, Path } from "@/components/ui/format";
import { Empty, Pending } from "@/components/ui/states";
import { baseName } from "@/lib/memory/paths";

const WHERE = { promoted: "Its text went to", merged: "Its text went into", moved: "It went to", deleted: "" };

/** The page of a note that has left its folder: what became of it, and the way there. */
export function GoneNote({ folderId, path }: { folderId: string; path: string }) {
  const { data, isPending } = useCall("whereItWent", { folderId, path });
  if (isPending) return <Pending />;
  const inActivity = href("/activity", { folder: folderId, q: baseName(path), change: data?.changeId });
  const activity = <ButtonLink href={inActivity}>{data ? "See the change" : "Look in Activity"}</ButtonLink>;
  // What history saw as a deletion may have been a move to somewhere that it does not look.
  if (!data || (data.fate === "deleted" && data.by !== "dashboard")) {
    return (
      <Empty as="h2" title={`${path} is no longer here`} action={activity}>
        It was renamed, moved or deleted outside the dashboard.
      </Empty>
    );
  }
  const { fate, at, to, line } = data;
  const there = to && hrefOf(to, { line });
  const actions = (
    <>
      {there && (
        <ButtonLink variant="primary" href={there}>
          {`Open ${baseName(to.file)}`}
        </ButtonLink>
      )}
      {activity}
    </>
  );
  return (
    <Empty as="h2" title={`${path} was ${fate}`} action={actions}>
      {to ? (
        <>
          {WHERE[fate]} <Path path={to.file} />
        </>
      ) : (
        "It left this folder"
      )}{" "}
      <Age ms={Date.parse(at)} />.
    </Empty>
  );
}
