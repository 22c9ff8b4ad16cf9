import clsx from "clsx";
import {
  Bot,
  ChartScatter,
  CircleHelp,
  FileText,
  Layers,
  Link2,
  ListChecks,
  type LucideIcon,
  Scissors,
} from "lucide-react";
import type { ReactNode } from "react";
import { CLOSED_READER, folderHref, href, useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { folderLabel, isEmpty, lostEntriesOf } from "@/components/data/places";
import { AppLink } from "@/components/ui/app-link";
import { Path } from "@/components/ui/format";
import { SmallMeter } from "@/components/ui/meter";
import { INDEX_NAME } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import type { FolderView, ProjectView } from "@/lib/server/browse/views";
import { StatusBadge } from "./status-badge";

interface ItemProps {
  to: string;
  icon: LucideIcon;
  label: string;
  current?: boolean;
  children?: ReactNode;
}

function Item({ to, icon: Icon, label, current, children }: ItemProps) {
  return (
    <AppLink
      href={to}
      aria-current={current ? "page" : undefined}
      className={clsx(
        "flex h-7 shrink-0 items-center gap-2 rounded-md px-2",
        // A narrow window shows this only while nothing is open.
        current ? "md:bg-accent-soft md:font-medium" : "hover:bg-hover",
      )}
    >
      <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />
      <span className="flex-1 truncate">{label}</span>
      {children}
    </AppLink>
  );
}

export function ProjectHead({ folder, project, name }: { folder: FolderView; project?: ProjectView; name: string }) {
  const memory = useMemory();
  const address = useAddress();
  const related = [...memory.folders.values()].filter(
    (other) =>
      project &&
      other !== folder &&
      (other.id === project.loadsFolderId || (other.projectId === project.id && !isEmpty(other))),
  );
  const sharers = [folder.projectId, ...folder.alsoUsedBy].flatMap((id) =>
    id === project?.id ? [] : (memory.projects.get(id ?? "")?.name ?? []),
  );
  const showsLoads = address.get("view") === "loads";
  const showsIndex =
    !showsLoads && !address.get("file") && !address.get("new") && (address.get("note") ?? INDEX_NAME) === INDEX_NAME;

  return (
    <>
      <div className="px-1">
        <div className="flex items-center gap-2">
          <h1 className="min-w-0 flex-1 font-semibold text-base wrap-anywhere">
            <bdi>{name}</bdi>
          </h1>
          {project && <StatusBadge project={project} />}
        </div>
        <div className="flex flex-col gap-1 text-muted text-xs">
          <Path path={project?.displayPath ?? folder.path} />
          {folder.agent && (
            <p>
              An agent’s own memory, {folder.agent.scope} scope.
              {folder.use === "no-agent" && " No agent is defined to load it."}
            </p>
          )}
          {project && project.status !== "present" && <p className="wrap-anywhere">{project.evidence.join(" ")}</p>}
          {sharers.length > 0 && <p className="line-clamp-2">Also loaded by {sharers.join(", ")}.</p>}
        </div>
      </div>
      <nav aria-label="This project" className="-mx-1 flex max-h-60 flex-col gap-px overflow-y-auto">
        <Item
          to={address.with({ ...CLOSED_READER, note: INDEX_NAME })}
          icon={FileText}
          label="Index"
          current={showsIndex}
        >
          {folder.budget && (
            <div className="w-32">
              <SmallMeter budget={folder.budget} />
            </div>
          )}
        </Item>
        {folder.budget?.cutAt && (
          <Item
            to={address.with({ ...CLOSED_READER, note: INDEX_NAME, line: folder.budget.cutAt })}
            icon={Scissors}
            label={`Claude stops at line ${folder.budget.cutAt}`}
          >
            <span className="font-medium text-danger text-xs">{lostEntriesOf(folder)}</span>
          </Item>
        )}
        {project?.loadsFolderId && (
          <Item
            to={address.with({ ...CLOSED_READER, view: "loads" })}
            icon={Layers}
            label="What Claude loads here"
            current={showsLoads}
          />
        )}
        {!isEmpty(folder) && <Item to={href("/timeline", { in: folder.id })} icon={ChartScatter} label="Timeline" />}
        {project?.loadsFolderId && (
          <Item to={href("/why", { project: project.id })} icon={CircleHelp} label="Why didn’t Claude know?" />
        )}
        {!isEmpty(folder) && !memory.about.readOnly && (
          <Item to={href("/review", { scope: folder.id })} icon={ListChecks} label="Review this memory" />
        )}
        {folder.id === project?.loadsFolderId && !isEmpty(folder) && !memory.about.readOnly && (
          <Item to={href("/lost", { reconnect: folder.id })} icon={Link2} label="Share with another path" />
        )}
        {related.map((other) => (
          <Item
            key={other.id}
            to={folderHref(other.id)}
            icon={other.agent ? Bot : FileText}
            label={other.agent ? `Agent: ${other.name}` : `Memory of ${folderLabel(memory, other)}`}
          >
            <span className="text-muted text-xs">{plural(other.noteCount, "note")}</span>
          </Item>
        ))}
      </nav>
    </>
  );
}
