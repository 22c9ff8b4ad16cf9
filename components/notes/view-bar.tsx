import clsx from "clsx";
import { ChartNoAxesGantt, Rows3, ScrollText } from "lucide-react";
import { usePathname } from "next/navigation";
import { useAddress } from "@/components/data/address";
import { AppLink } from "@/components/ui/app-link";
import { formatNumber } from "@/components/ui/format";
import { plural } from "@/lib/memory/text/words";
import { Choice } from "./filter-bar";
import { ORDERS } from "./order";
import type { Layout, Listing } from "./use-listing";

const LAYOUTS = [
  { id: "table", label: "Table", path: "/notes", icon: Rows3 },
  { id: "timeline", label: "Timeline", path: "/timeline", icon: ChartNoAxesGantt },
  { id: "rules", label: "Rules", path: "/rules", icon: ScrollText },
] as const;

/** Across projects each layout has a path of its own. On a project's page it is the address's `as`. */
export function useLayout(): Layout {
  const pathname = usePathname();
  const asked = useAddress().get("as");
  return LAYOUTS.find(({ id, path }) => path === pathname || id === asked)?.id ?? "table";
}

const GROUPINGS = [
  ["", "No groups"],
  ["project", "By project"],
  ["type", "By type"],
  ["age", "By age"],
  ["reach", "By reach"],
];
const LANES = [
  ["", "A lane for each project"],
  ["type", "A lane for each type"],
];

interface Props {
  layout: Layout;
  listing: Listing;
  isAcrossProjects: boolean;
}

/** The layouts, how many rows there are, and how they are arranged. */
export function ViewBar({ layout, listing: { shown, query, order, grouping }, isAcrossProjects }: Props) {
  const address = useAddress();
  const orders = Object.entries(ORDERS).map(([id, { label }]) => [id, label]);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
      <nav aria-label="Layout" className="flex rounded-lg bg-hover p-0.5">
        {LAYOUTS.map(({ id, label, path, icon: Icon }) => (
          <AppLink
            key={id}
            {...(isAcrossProjects
              ? address.link({ as: null }, path)
              : address.link({ as: id === "table" ? null : id }))}
            aria-current={id === layout ? "page" : undefined}
            className={clsx(
              "flex h-6 items-center gap-1.5 rounded-md px-2.5 font-medium",
              id === layout ? "bg-canvas shadow-xs" : "text-muted hover:text-ink",
            )}
          >
            <Icon aria-hidden className="size-3.5 max-sm:hidden" />
            {label}
          </AppLink>
        ))}
      </nav>
      <p role="status" className="flex-1 whitespace-nowrap text-muted text-xs">
        {query ? plural(shown.length, "match", "matches") : `${formatNumber(shown.length)} shown`}
      </p>
      <div className="flex flex-wrap items-center gap-1 empty:hidden">
        {layout === "timeline" && isAcrossProjects && (
          <Choice name="by" label="Lanes" value={address.get("by") === "type" ? "type" : null} options={LANES} />
        )}
        {layout === "table" && (
          <Choice
            name="by"
            label="Group"
            value={grouping}
            options={GROUPINGS.filter(([id]) => isAcrossProjects || id !== "project")}
            unlisted="By project"
          />
        )}
        {layout !== "rules" && (
          <Choice name="sort" label="Order" value={order} options={query ? [["", "Best match"], ...orders] : orders} />
        )}
      </div>
    </div>
  );
}
