import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { tabHref } from "@/components/project/tabs";
import { formatNumber } from "@/components/ui/format";
import type { Topic } from "@/lib/memory/project/topics";
import type { FolderView } from "@/lib/server/browse/views";
import { Card, ROW } from "./card";
import { NoteLink } from "./note-link";

const TOPICS_AT_FIRST = 8;
const ORIGINS = { index: "the index", word: "shared words" };

export function TopicsCard({ folder, topics }: { folder: FolderView; topics: Topic[] }) {
  const { rows } = useMemory();
  const address = useAddress();
  const showsAll = address.get("topics") === "all" || topics.length <= TOPICS_AT_FIRST + 1;
  const origins = [...new Set(topics.map(({ from }) => ORIGINS[from]))];
  const most = topics[0]?.paths.length ?? 1;
  return (
    <Card
      title="Topics"
      about={`from ${origins.join(" and ")}`}
      more={{ label: "See the map", href: tabHref(address.get, "map") }}
    >
      <ul>
        {topics.slice(0, showsAll ? undefined : TOPICS_AT_FIRST).map(({ title, paths }) => {
          const [key = ""] = paths;
          const isOpen = address.get("topic") === key;
          return (
            <li key={key} className="flex flex-col">
              <button
                type="button"
                aria-expanded={isOpen}
                title={title}
                onClick={() => address.set({ topic: isOpen ? null : key }, { replace: true })}
                className={ROW}
              >
                <ChevronRight aria-hidden className={clsx("size-3.5 shrink-0 text-muted", isOpen && "rotate-90")} />
                <bdi className="min-w-0 flex-1 truncate text-start">{title}</bdi>{" "}
                <span aria-hidden className="w-1/4 shrink-0">
                  <span
                    className="block h-1.5 min-w-1 rounded-full bg-accent/60"
                    style={{ width: `${(paths.length / most) * 100}%` }}
                  />
                </span>
                <span className="w-8 text-end text-muted text-xs tabular-nums">{formatNumber(paths.length)}</span>
              </button>
              {isOpen && (
                <ul aria-label={title} className="ms-1.5 max-h-72 overflow-y-auto border-s ps-4 pe-2">
                  {paths
                    .flatMap((path) => rows.get(`${folder.id}/${path}`) ?? [])
                    .map((row) => (
                      <li key={row.key}>
                        <NoteLink row={row} />
                      </li>
                    ))}
                </ul>
              )}
            </li>
          );
        })}
        {!showsAll && (
          <li className="flex flex-col">
            <button
              type="button"
              onClick={() => address.set({ topics: "all" }, { replace: true })}
              className={clsx(ROW, "ps-7.5 text-muted")}
            >
              {topics.length - TOPICS_AT_FIRST} more topics
            </button>
          </li>
        )}
      </ul>
    </Card>
  );
}
