import clsx from "clsx";
import { ListFilter, X } from "lucide-react";
import { memo, type ReactNode, useMemo, useState } from "react";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { folderLabel, isEmpty, placesOf } from "@/components/data/places";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/fields";
import { formatDate, formatNumber } from "@/components/ui/format";
import { ToneIcon } from "@/components/ui/states";
import { Chip } from "@/components/ui/tabs";
import { GroupDot, groupLabel } from "@/components/ui/type-label";
import { GROUPS, type Group } from "@/lib/memory/groups";
import { type Filters, isFiltered, NO_FILTERS, REACH_LABELS } from "./filters";
import type { Listing } from "./use-listing";

const AGES = [
  ["0-30", "Under 30 days"],
  ["30-", "Over 30 days"],
  ["90-", "Over 90 days"],
  ["180-", "Over 180 days"],
];

interface ChoiceProps {
  /** In the address. */
  name: string;
  label: string;
  value: string | null;
  /** Values and their words. The first means none. */
  options: string[][];
  /** The words for a value that is not among them. */
  unlisted?: string;
}

/** There may be a thousand projects, and the bar is drawn again for each note that opens. */
const Options = memo(function Options({ options }: Pick<ChoiceProps, "options">) {
  return options.map(([option, text]) => (
    <option key={option} value={option}>
      {text}
    </option>
  ));
});

export function Choice({ name, label, value, options, unlisted }: ChoiceProps) {
  const address = useAddress();
  const isListed = !value || options.some(([option]) => option === value);
  return (
    <Select
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => address.set({ [name]: event.target.value })}
      className="field-sizing-content h-6! max-w-44 shrink-0 text-xs shadow-none!"
    >
      <Options options={options} />
      {!isListed && <option value={value}>{unlisted}</option>}
    </Select>
  );
}

function TypeChips({ counts, chosen }: { counts: Map<Group, number>; chosen: Group[] }) {
  const address = useAddress();
  const toggle = (group: Group) => {
    // `chosen` may still lack a chip that was pressed a moment ago.
    const types = new Set(new URLSearchParams(location.search).get("type")?.split(","));
    if (!types.delete(group)) types.add(group);
    address.set({ type: [...types].join(",") });
  };
  return (
    <fieldset aria-label="Type" className="flex flex-wrap gap-1">
      {GROUPS.filter((group) => counts.has(group) || chosen.includes(group)).map((group) => (
        <Chip key={group} pressed={chosen.includes(group)} onClick={() => toggle(group)}>
          <GroupDot group={group} />
          {groupLabel(group)} <span className="text-muted tabular-nums">{formatNumber(counts.get(group) ?? 0)}</span>
        </Chip>
      ))}
    </fieldset>
  );
}

function ProjectChoice({ value }: { value: string | null }) {
  const memory = useMemory();
  const options = useMemo(() => {
    const inUse = new Set(placesOf(memory).map(({ folder }) => folder));
    const listed = [...inUse].filter((folder) => !isEmpty(folder) || folder.id === value);
    return [["", "All projects"], ...listed.map((folder) => [folder.id, folderLabel(memory, folder)])];
  }, [memory, value]);
  return <Choice name="in" label="Project" value={value} options={options} unlisted="A project that is gone" />;
}

/** What was chosen on the timeline. */
function RangeChip({ filters: { chosenRange, lane } }: { filters: Filters }) {
  const address = useAddress();
  const memory = useMemory();
  if (!chosenRange && !lane) return null;
  const folder = memory.folders.get(lane ?? "");
  const group = GROUPS.find((one) => one === lane);
  const where = folder ? folderLabel(memory, folder) : group ? groupLabel(group) : lane && "A project that is gone";
  const end = (ms: number, open: string) => (Number.isFinite(ms) ? formatDate(ms) : open);
  const when = chosenRange && `${end(chosenRange[0], "Earliest")} to ${end(chosenRange[1], "now")}`;
  return (
    <Chip pressed onClick={() => address.set({ from: null, to: null, lane: null })}>
      <span className="max-w-[min(20rem,70vw)] truncate">{[where, when].filter(Boolean).join(", ")}</span>
      <X aria-hidden className="size-3" />
    </Chip>
  );
}

interface Props {
  listing: Listing;
  isAcrossProjects: boolean;
  /** The text box. */
  children: ReactNode;
}

/** One row. A narrow window folds the filters away behind a button. */
export function FilterBar({ listing, isAcrossProjects, children }: Props) {
  const { filters, counts, anyTime, lookups } = listing;
  const [isUnfolded, setUnfolded] = useState(() => isFiltered(filters));
  const address = useAddress();
  const { age, reach, folderId, groups, isDoubtedOnly } = filters;
  const hasDoubts = isDoubtedOnly || anyTime.some((row) => lookups.doubts[row.key]);
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5">
      {children}
      <Button
        icon={ListFilter}
        aria-expanded={isUnfolded}
        onClick={() => setUnfolded(!isUnfolded)}
        className="md:hidden"
      >
        {isFiltered(filters) ? "Filtered" : "Filter"}
      </Button>
      <div
        className={clsx("flex min-w-0 flex-wrap items-center gap-1 max-md:basis-full", !isUnfolded && "max-md:hidden")}
      >
        <TypeChips counts={counts} chosen={groups} />
        {hasDoubts && (
          <Chip pressed={isDoubtedOnly} onClick={() => address.set({ doubted: isDoubtedOnly ? null : 1 })}>
            <ToneIcon tone="warning" className="size-3!" />
            doubted
          </Chip>
        )}
        {(isAcrossProjects || folderId) && <ProjectChoice value={folderId} />}
        <Choice name="age" label="Age" value={age} options={[["", "Any age"], ...AGES]} unlisted={`${age} days`} />
        <Choice
          name="reach"
          label="Whether Claude can reach it"
          value={reach}
          options={[["", "Any reach"], ...Object.entries(REACH_LABELS)]}
        />
        <RangeChip filters={filters} />
        {isFiltered(filters) && (
          <Button
            variant="quiet"
            icon={X}
            aria-label="Clear filters"
            className="size-6!"
            onClick={() => address.set(NO_FILTERS)}
          />
        )}
      </div>
    </div>
  );
}
