import {
  Archive,
  ChartNoAxesGantt,
  CircleHelp,
  History,
  LayoutDashboard,
  ListChecks,
  PackageSearch,
  ScrollText,
  Settings,
  StickyNote,
} from "lucide-react";

/** The sidebar and the command palette both list these. */
export const PAGES = [
  { href: "/", label: "Overview", icon: LayoutDashboard },
  { href: "/review", label: "Review", icon: ListChecks },
  { href: "/activity", label: "Activity", icon: History },
  { href: "/lost", label: "Lost and found", icon: PackageSearch },
  { href: "/notes", label: "All notes", icon: StickyNote },
  { href: "/timeline", label: "Timeline", icon: ChartNoAxesGantt },
  { href: "/rules", label: "Rules", icon: ScrollText },
  { href: "/why", label: "Why didn’t Claude know?", icon: CircleHelp },
  { href: "/backup", label: "Backup and sync", icon: Archive },
  { href: "/settings", label: "Settings", icon: Settings },
];
