import { useDeferredValue, useRef } from "react";
import { FindingsHere } from "@/components/audit/findings-here";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { isEmpty, type Place, type Repository } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { useKeptPlace } from "@/components/data/use-kept-place";
import { LostNotice } from "@/components/lost/lost-notice";
import { tabHref } from "@/components/project/tabs";
import { TrustButton } from "@/components/reader/trust-button";
import { ButtonLink } from "@/components/ui/button";
import { Empty, Notice, Pending } from "@/components/ui/states";
import { BudgetCard } from "./budget-card";
import { ChangedCard } from "./changed-card";
import { CostCard } from "./cost-card";
import { DecisionsCard } from "./decisions-card";
import { FoldersCard } from "./folders-card";
import { TopicsCard } from "./topics-card";

interface Props {
  place: Place;
  repository: Repository;
}

const PAIR = "grid grid-cols-1 gap-4 @3xl:grid-cols-2 *:only:col-span-full empty:hidden";

function Notices({ place: { folder, project } }: Pick<Props, "place">) {
  const { projects } = useMemory();
  const sharers = [folder.projectId, ...folder.alsoUsedBy].flatMap((id) =>
    id === project?.id ? [] : (projects.get(id ?? "")?.name ?? []),
  );
  return (
    <>
      {folder.problems.map((problem) => (
        <Notice key={problem} tone="warning" action={!folder.trusted && <TrustButton path={folder.path} />}>
          {problem}
        </Notice>
      ))}
      <LostNotice folderId={folder.id} />
      {project && project.status !== "present" && (
        <p className="text-muted wrap-anywhere">{project.evidence.join(" ")}</p>
      )}
      {folder.agent && (
        <p className="text-muted">
          An agent’s own memory, {folder.agent.scope} scope.
          {folder.use === "no-agent" && " No agent is defined to load it."}
        </p>
      )}
      {sharers.length > 0 && (
        <p className="line-clamp-2 text-muted wrap-anywhere">Also loaded by {sharers.join(", ")}.</p>
      )}
    </>
  );
}

function NothingYet() {
  const address = useAddress();
  const start = !useMemory().about.readOnly && (
    <ButtonLink variant="primary" href={tabHref(address.get, "notes", { new: "feedback" })}>
      Write the first note
    </ButtonLink>
  );
  return (
    <div className="flex rounded-lg border">
      <Empty title="Claude remembers nothing here yet" action={start}>
        Tell Claude to remember something, and it shows up here at once.
      </Empty>
    </div>
  );
}

function Cards({ place, repository }: Props) {
  const { folder, project } = place;
  const { data, error } = useCall("projectHome", { folderId: folder.id });
  const top = useRef<HTMLDivElement>(null);
  useKeptPlace(top, data !== undefined);
  // A repository's home speaks for its agents too.
  const isMain = place.key === repository.main.key;
  const others = isMain ? repository.others : [];
  const folders = [folder, ...others.map((other) => other.folder)];
  const isBlank = folders.every(isEmpty);
  return (
    <div ref={top} className="mx-auto flex max-w-7xl flex-col gap-4 px-4 pt-5 pb-20 sm:px-6">
      <Notices place={place} />
      <div className={PAIR}>
        {project?.loadsFolderId && <CostCard project={project} folder={folder} />}
        {isBlank ? (
          <NothingYet />
        ) : (
          <DecisionsCard name={repository.main.name} scope={others.length && project ? project.id : folder.id} />
        )}
      </div>
      {others.length > 0 && isEmpty(folder) && <FoldersCard places={others} />}
      {!data && <Pending error={error} />}
      {data && (
        <>
          {data.budget && data.budget.sections.length > 0 && <BudgetCard folder={folder} use={data.budget} />}
          <div className={PAIR}>
            {data.topics.length > 0 && <TopicsCard folder={folder} topics={data.topics} />}
            <ChangedCard folder={folder} folders={folders} />
          </div>
          {others.length > 0 && !isEmpty(folder) && <FoldersCard places={others} />}
          <div className="group flex flex-col gap-2">
            <h2 className="mt-2 hidden font-semibold group-has-[section]:block">What the checks found</h2>
            <FindingsHere folderId={folder.id} projectId={project?.id} />
          </div>
        </>
      )}
    </div>
  );
}

/** What Claude knows in one place. */
export function Home(props: Props) {
  // The head is painted before the cards are built.
  const isHeadDrawn = useDeferredValue(true, false);
  return (
    <article
      aria-label="Home"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to.
      tabIndex={0}
      className="@container relative min-h-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]"
    >
      {isHeadDrawn && <Cards {...props} />}
    </article>
  );
}
