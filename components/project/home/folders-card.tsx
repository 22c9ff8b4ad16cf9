import { Bot, Folder } from "lucide-react";
import { agentVariant, lostEntriesOf, type Place } from "@/components/data/places";
import { useFaults } from "@/components/project/faults";
import { AppLink } from "@/components/ui/app-link";
import { Age } from "@/components/ui/format";
import { SmallMeter } from "@/components/ui/meter";
import { plural } from "@/lib/memory/text/words";
import { Card } from "./card";

/** A repository's agents, and any folder of its own that Claude does not load. */
export function FoldersCard({ places }: { places: Place[] }) {
  const faultsOf = useFaults();
  const areAgents = places.every(({ folder }) => folder.agent);
  return (
    <Card title={areAgents ? "Agents" : "Other memory here"} about={areAgents && "each with a memory of its own"}>
      <ul className="-mb-1">
        {places.map((place) => {
          const { key, name, detail, href, folder } = place;
          const { error, warning } = faultsOf([folder.id]);
          const Icon = folder.agent ? Bot : Folder;
          const remarks = folder.agent ? [agentVariant(place), folder.use === "no-agent" && "not defined"] : [detail];
          return (
            <li key={key} className="relative -mx-2 flex h-8 items-center gap-3 rounded-md px-2 text-xs hover:bg-hover">
              <Icon aria-hidden className="-me-1 size-3.5 shrink-0 text-muted" />
              <AppLink href={href} className="min-w-0 flex-1 truncate py-1 text-sm after:absolute after:inset-0">
                <bdi className="font-medium">{name}</bdi>{" "}
                <span className="text-muted text-xs">{remarks.filter(Boolean).join(", ")}</span>
              </AppLink>
              <span className="text-danger @max-3xl:hidden">{lostEntriesOf(folder)}</span>
              <div className="w-36 @max-lg:hidden">{folder.budget && <SmallMeter budget={folder.budget} />}</div>
              <span className="w-16 text-end text-muted tabular-nums">{plural(folder.noteCount, "note")}</span>
              <span className="w-14 text-end font-medium text-danger tabular-nums">
                {error > 0 && plural(error, "error")}
              </span>
              <span className="w-20 text-end text-muted tabular-nums @max-2xl:hidden">
                {warning > 0 && plural(warning, "warning")}
              </span>
              <span className="w-24 text-end text-muted @max-2xl:hidden">
                {folder.lastChangeMs && <Age ms={folder.lastChangeMs} />}
              </span>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
