import { X } from "lucide-react";
import { useMemo } from "react";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { folderLabel, isEmpty, placesOf } from "@/components/data/places";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/fields";
import { formatDate } from "@/components/ui/format";
import { Chip } from "@/components/ui/tabs";
import { useUsage } from "@/components/usage/use-usage";
import { AGES, NO_FILTERS, REACH_LABELS, SORTS } from "./filters";
import { TypeChips } from "./type-chips";
import type { FilteredRows } from "./use-filtered-rows";

function Choice({ name, label, options }: { name: string; label: string; options: string[][] }) {
  const address = useAddress();
  return (
    <Select
      aria-label={label}
      value={address.get(name) ?? options[0]?.[0]}
      onChange={(event) => address.set({ [name]: event.target.value })}
      className="max-w-52 flex-1 basis-(--choice) text-xs"
    >
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </Select>
  );
}

interface Props {
  filtered: Pick<FilteredRows, "counts" | "isFiltered">;
  acrossProjects?: boolean;
  /** The list is in order of relevance, so there is no order to choose. */
  ranked?: boolean;
}

export function FilterBar({ filtered, acrossProjects, ranked }: Props) {
  const address = useAddress();
  const memory = useMemory();
  const usage = useUsage();
  const folders = useMemo(() => {
    const inUse = new Set(placesOf(memory).map(({ folder }) => folder));
    return [...inUse].filter((folder) => !isEmpty(folder)).map((folder) => [folder.id, folderLabel(memory, folder)]);
  }, [memory]);
  const from = Number(address.get("from"));
  const to = Number(address.get("to"));
  const sorts = Object.entries(SORTS).filter(([id]) => usage || (id !== "most" && id !== "least"));

  return (
    <div className="flex flex-col gap-2">
      <TypeChips counts={filtered.counts} />
      <div className={`flex flex-wrap items-center gap-1 ${acrossProjects ? "[--choice:8.5rem]" : "[--choice:6rem]"}`}>
        {acrossProjects && <Choice name="in" label="Project" options={[["", "All projects"], ...folders]} />}
        <Choice name="age" label="Age" options={[["", "Any age"], ...AGES.map(({ id, label }) => [id, label])]} />
        <Choice
          name="reach"
          label="Whether Claude can reach it"
          options={[["", "Any reach"], ...Object.entries(REACH_LABELS)]}
        />
        {!ranked && <Choice name="sort" label="Order" options={sorts} />}
        {(from > 0 || to > 0) && (
          <Chip pressed onClick={() => address.set({ from: null, to: null })}>
            {from > 0 ? formatDate(from) : "Earliest"} to {to > 0 ? formatDate(to) : "now"}{" "}
            <X aria-hidden className="size-3" />
          </Chip>
        )}
        {filtered.isFiltered && (
          <Button variant="quiet" icon={X} aria-label="Clear filters" onClick={() => address.set(NO_FILTERS)} />
        )}
      </div>
    </div>
  );
}
