import clsx from "clsx";
import { useMemory } from "@/components/data/memory";
import { AppLink } from "@/components/ui/app-link";
import { Age } from "@/components/ui/format";
import { languageOf } from "@/components/ui/language";
import { Badge } from "@/components/ui/states";
import { TypeLabel } from "@/components/ui/type-label";
import type { Usage } from "@/components/usage/use-usage";
import type { Row } from "@/lib/server/browse/views";
import { REACH_LABELS } from "./filters";

interface Props {
  row: Row;
  href: string;
  current: boolean;
  showFolder: boolean;
  usage: Usage | null;
  /** Left out when the row cannot be ticked. */
  tick?: { checked: boolean; toggle(range: boolean): void };
}

export function RowItem({ row, href, current, showFolder, usage, tick }: Props) {
  const { folderId, path, kind, reach, problem } = row;
  const folder = useMemory().folders.get(folderId);
  const language = languageOf(row.description || row.title);
  const opened = kind === "note" && usage?.opened(folderId, path);
  // Within one folder, "not loaded" would stand on every row.
  const isException = reach !== "loads" && (reach !== "not-loaded" || showFolder);
  return (
    <div className={clsx("flex border-b", current ? "chosen" : "hover:bg-surface")}>
      {tick ? (
        <label className="flex w-8 shrink-0 justify-center pt-2.5">
          <input
            type="checkbox"
            aria-label={`Select ${row.title}`}
            checked={tick.checked}
            onChange={(event) => tick.toggle((event.nativeEvent as MouseEvent).shiftKey)}
            className="size-3.5"
          />
        </label>
      ) : (
        <span className="w-8 shrink-0" />
      )}
      <AppLink
        href={href}
        aria-current={current || undefined}
        className="flex min-w-0 flex-1 flex-col gap-0.5 py-2 pe-3"
      >
        <span className="flex items-baseline gap-2">
          <bdi lang={language} className="min-w-0 flex-1 truncate text-left font-medium">
            {row.title}
          </bdi>
          <Age ms={row.dateMs} className="text-muted text-xs" />
        </span>
        {(problem || row.description) && (
          <bdi lang={language} className={clsx("truncate text-left", problem ? "text-warn" : "text-muted")}>
            {problem ?? row.description}
          </bdi>
        )}
        <span className="flex h-5 items-center gap-2 text-muted text-xs">
          <TypeLabel type={row.type} kind={kind} />
          {showFolder && <bdi className="truncate">{folder?.name}</bdi>}
          <span className="flex-1" />
          {Boolean(opened) && (
            <span className="whitespace-nowrap" title={usage?.describe(folderId, path) ?? ""}>
              opened {opened}×
            </span>
          )}
          {isException && !problem && (
            <Badge tone={["via-note", "not-loaded", "archived"].includes(reach) ? "info" : "warning"}>
              {REACH_LABELS[reach]}
            </Badge>
          )}
        </span>
      </AppLink>
    </div>
  );
}
