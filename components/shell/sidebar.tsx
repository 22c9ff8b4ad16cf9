import { Keyboard, Monitor, Moon, Sun } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { ActivityCount } from "@/components/activity/activity-count";
import { tasksStore } from "@/components/data/live";
import { useMemory } from "@/components/data/memory";
import { LostCount } from "@/components/lost/lost-count";
import { Button, Key } from "@/components/ui/button";
import { keyLabel } from "@/components/ui/hotkeys";
import { Badge, ProgressBar } from "@/components/ui/states";
import { overlayStore } from "./overlay";
import { PAGES } from "./pages";
import { RepositoryTree } from "./repository-tree";
import { SidebarItem } from "./sidebar-item";
import { setTheme, THEMES, themeStore } from "./theme";

const COUNTS: Record<string, ReactNode> = { "/activity": <ActivityCount />, "/lost": <LostCount /> };
const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

export function Sidebar() {
  const memory = useMemory();
  const pathname = usePathname();
  const tasks = tasksStore.useValue();
  const theme = themeStore.useValue();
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
          <SidebarItem key={href} href={href} current={pathname === href}>
            <Icon aria-hidden className="size-4 shrink-0 text-muted" />
            <span className="flex-1 truncate">{label}</span>
            {COUNTS[href]}
          </SidebarItem>
        ))}
      </div>
      <RepositoryTree />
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
