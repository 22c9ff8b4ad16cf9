import clsx from "clsx";
import { ChartScatter, CircleHelp, Ellipsis, FileDown, History, Link2, ListChecks, Pin } from "lucide-react";
import type { ReactNode } from "react";
import { exportMarkdown } from "@/components/backup/export-markdown";
import { href, useAddress, useNavigate } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { usePins } from "@/components/data/pins";
import { isEmpty, type Place, type Repository } from "@/components/data/places";
import { NewNoteButton } from "@/components/editor/new-note-button";
import { AppLink } from "@/components/ui/app-link";
import { Button } from "@/components/ui/button";
import { formatNumber, Path } from "@/components/ui/format";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { ToneIcon } from "@/components/ui/states";
import { AskClaude } from "@/components/verify/ask-claude";
import { StatusBadge } from "./status-badge";
import { type TabName, tabHref } from "./tabs";

function Tab({ name, current, children }: { name: TabName; current: TabName; children: ReactNode }) {
  const address = useAddress();
  const navigate = useNavigate();
  return (
    <AppLink
      href={tabHref(address.get, name)}
      onClick={(event) => {
        // Straight after a click in the sidebar, this tab is still the last project's. The address is the new one's.
        const now = new URLSearchParams(location.search);
        const to = tabHref((param) => now.get(param), name);
        if (!now.has("folder") || to === tabHref(address.get, name)) return;
        event.preventDefault();
        navigate(to);
      }}
      aria-current={name === current ? "page" : undefined}
      className={clsx(
        "-mb-px flex h-9 items-center gap-1.5 whitespace-nowrap border-b-2 font-medium",
        name === current ? "border-accent" : "border-transparent text-muted hover:text-ink",
      )}
    >
      {children}
    </AppLink>
  );
}

function MoreMenu({ place: { folder, project } }: { place: Place }) {
  const { readOnly } = useMemory().about;
  const navigate = useNavigate();
  const to = (address: string) => () => navigate(address);
  const holds = !isEmpty(folder);
  const exporting = { label: "Export as Markdown", icon: FileDown, run: () => exportMarkdown(folder.id) };
  const offers: [isOffered: unknown, item: MenuItem][] = [
    [
      holds && !readOnly,
      { label: "Review this memory", icon: ListChecks, run: to(href("/review", { scope: folder.id })) },
    ],
    [holds, { label: "Timeline", icon: ChartScatter, run: to(href("/timeline", { in: folder.id })) }],
    [true, { label: "Activity", icon: History, run: to(href("/activity", { folder: folder.id })) }],
    [
      project?.loadsFolderId,
      { label: "Why didn’t Claude know?", icon: CircleHelp, run: to(href("/why", { project: project?.id })) },
    ],
    [
      holds && !readOnly && folder.id === project?.loadsFolderId,
      { label: "Share with another path", icon: Link2, run: to(href("/lost", { reconnect: folder.id })) },
    ],
    [holds, exporting],
  ];
  useHotkeys(holds ? [exporting] : []);
  return (
    <Menu items={offers.flatMap(([isOffered, item]) => (isOffered ? item : []))}>
      <Button variant="quiet" icon={Ellipsis} aria-label="More for this project" />
    </Menu>
  );
}

export function ProjectHead({ place, repository, tab }: { place: Place; repository: Repository; tab: TabName }) {
  const { folder, project, name } = place;
  const pins = usePins();
  const isPinned = pins.has(repository);
  const hasContent = !isEmpty(folder) || tab === "notes" || tab === "index";
  const isUnder = repository.main.key !== place.key;
  return (
    <div className="shrink-0 border-b px-4 pt-3 sm:px-6">
      <div className="flex items-center gap-1 max-sm:[&_button>span]:sr-only">
        <div className="flex min-w-0 flex-1 items-center gap-x-2 text-base max-md:flex-wrap">
          {isUnder && (
            <>
              <AppLink href={repository.main.href} className="truncate text-muted hover:text-ink">
                <bdi>{repository.main.name}</bdi>
              </AppLink>
              <span aria-hidden className="text-control">
                /
              </span>
            </>
          )}
          <h1 className="max-w-full shrink-0 truncate font-semibold tracking-tight md:max-w-2/3">
            <bdi>{name}</bdi>
          </h1>
          {project && <StatusBadge project={project} />}
          <Path
            path={folder.agent || !project ? folder.path : project.displayPath}
            className="truncate text-muted text-xs max-md:hidden"
          />
        </div>
        <Button
          variant="quiet"
          icon={Pin}
          aria-label="Pin to the sidebar"
          aria-pressed={isPinned}
          onClick={() => pins.toggle(repository)}
          className={clsx(isPinned && "text-accent! *:fill-current")}
        />
        <MoreMenu place={place} />
        {!isEmpty(folder) && <AskClaude target={{ scope: folder.id }} />}
        <NewNoteButton folderId={folder.id} />
      </div>
      <nav aria-label="This project" className="mt-1 flex flex-wrap gap-x-4 sm:gap-x-5">
        <Tab name="home" current={tab}>
          Home
        </Tab>
        {hasContent && (
          <>
            <Tab name="notes" current={tab}>
              Notes{" "}
              {folder.noteCount > 0 && (
                <span className="font-normal text-muted text-xs tabular-nums">{formatNumber(folder.noteCount)}</span>
              )}
            </Tab>
            <Tab name="index" current={tab}>
              Index {folder.lostEntries > 0 && <ToneIcon tone="error" />}
            </Tab>
          </>
        )}
        {folder.noteCount > 0 && (
          <Tab name="map" current={tab}>
            Map
          </Tab>
        )}
        {project?.loadsFolderId && (
          <Tab name="loads" current={tab}>
            <span className="max-sm:hidden">What Claude loads here</span>
            <span className="sm:hidden">What loads</span>
          </Tab>
        )}
      </nav>
    </div>
  );
}
