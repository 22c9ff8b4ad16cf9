import clsx from "clsx";
import { Keyboard, Monitor, Moon, Sun } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { ActivityCount } from "@/components/activity/activity-count";
import { useAddress } from "@/components/data/address";
import { tasksStore } from "@/components/data/live";
import { useMemory } from "@/components/data/memory";
import { type Place, placesOf } from "@/components/data/places";
import { LostCount } from "@/components/lost/lost-count";
import { AppLink } from "@/components/ui/app-link";
import { Button, Key } from "@/components/ui/button";
import { focusPage } from "@/components/ui/focus";
import { keyLabel } from "@/components/ui/hotkeys";
import { Badge, ProgressBar, ToneIcon } from "@/components/ui/states";
import { VirtualList } from "@/components/ui/virtual-list";
import { closeOverlay, overlayStore } from "./overlay";
import { PAGES } from "./pages";
import { setTheme, THEMES, themeStore } from "./theme";

const GROUPS: Place["group"][] = ["Projects", "Agents", "Other folders", "No memory yet"];
const COUNTS: Record<string, ReactNode> = { "/activity": <ActivityCount />, "/lost": <LostCount /> };
const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

function Item({
  href,
  current,
  title,
  children,
}: {
  href: string;
  current: boolean;
  title?: string;
  children: ReactNode;
}) {
  return (
    <AppLink
      href={href}
      title={title}
      onClick={() => {
        closeOverlay();
        focusPage();
      }}
      aria-current={current ? "page" : undefined}
      className={clsx(
        "flex h-7 items-center gap-2 rounded-md px-2",
        current ? "bg-accent-soft font-medium" : "hover:bg-hover",
      )}
    >
      {children}
    </AppLink>
  );
}

function PlaceItem({ place: { href, name, detail, folder, project }, current }: { place: Place; current: boolean }) {
  const trouble =
    project?.status === "missing" ? "Its directory is gone" : folder.budget?.cutAt ? "Its index overflows" : null;
  return (
    <Item href={href} current={current} title={project?.displayPath ?? folder.path}>
      <span className="min-w-0 flex-1 truncate">
        <bdi>{name}</bdi> {detail && <span className="text-muted text-xs">{detail}</span>}
      </span>
      {trouble && (
        <span role="img" aria-label={trouble} title={trouble}>
          <ToneIcon tone={folder.budget?.cutAt ? "error" : "warning"} />
        </span>
      )}
      {folder.noteCount > 0 && <span className="text-muted text-xs tabular-nums">{folder.noteCount}</span>}
    </Item>
  );
}

export function Sidebar() {
  const memory = useMemory();
  const pathname = usePathname();
  const address = useAddress();
  const tasks = tasksStore.useValue();
  const theme = themeStore.useValue();
  const items = GROUPS.flatMap((group): (Place | string)[] => {
    const places = placesOf(memory).filter((place) => place.group === group);
    return places.length ? [group, ...places] : [];
  });
  const isCurrent = ({ folder, project }: Place) =>
    pathname === "/project" &&
    folder.id === address.get("folder") &&
    (project?.id ?? null) === (address.get("project") ?? folder.projectId);
  const nextTheme = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] ?? "system";

  return (
    <nav aria-label="Main" className="flex min-h-0 flex-1 flex-col overflow-y-auto bg-surface">
      <div className="flex h-12 shrink-0 items-center gap-2 px-4">
        <span aria-hidden className="size-5 bg-[url(/icon.svg)] bg-cover" />
        <span className="flex-1 font-semibold text-base">Memory</span>
        {memory.about.demo && <Badge title="Made-up projects in a throw-away home">Demo</Badge>}
        {memory.about.readOnly && <Badge>Read-only</Badge>}
      </div>
      <div className="flex flex-col gap-px px-2">
        <button
          type="button"
          onClick={() => overlayStore.set("palette")}
          className="mb-2 flex h-7.5 items-center justify-between rounded-md border bg-canvas px-2 text-muted hover:text-ink"
        >
          Go to… <Key hidden>{keyLabel("mod+k")}</Key>
        </button>
        {PAGES.map(({ href, label, icon: Icon }) => (
          <Item key={href} href={href} current={pathname === href}>
            <Icon aria-hidden className="size-4 shrink-0 text-muted" />
            <span className="flex-1 truncate">{label}</span>
            {COUNTS[href]}
          </Item>
        ))}
      </div>
      <VirtualList
        label="Memory folders"
        items={items}
        keyOf={(item) => (typeof item === "string" ? item : item.key)}
        rowHeight={28}
        current={items.findIndex((item) => typeof item !== "string" && isCurrent(item))}
        className="min-h-40! flex-1 px-2 pb-2"
      >
        {(item) =>
          typeof item === "string" ? (
            <p className="px-2 pt-4 pb-1 font-medium text-muted text-xs">{item}</p>
          ) : (
            <PlaceItem place={item} current={isCurrent(item)} />
          )
        }
      </VirtualList>
      <div className="flex h-10 shrink-0 items-center gap-1 border-t px-2">
        <Button
          variant="quiet"
          icon={THEME_ICONS[theme]}
          aria-label={`Theme: ${theme}. Switch to ${nextTheme}`}
          onClick={() => setTheme(nextTheme)}
        />
        <Button
          variant="quiet"
          icon={Keyboard}
          aria-label="Keyboard shortcuts"
          onClick={() => overlayStore.set("keys")}
        />
        {tasks[0] && (
          <div className="min-w-0 flex-1 px-2">
            <p className="mb-0.5 truncate text-muted text-xs">{tasks[0].label}</p>
            <ProgressBar {...tasks[0]} done={tasks[0].done || null} />
          </div>
        )}
      </div>
    </nav>
  );
}
