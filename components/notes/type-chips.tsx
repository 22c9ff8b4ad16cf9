import { useAddress } from "@/components/data/address";
import { formatNumber } from "@/components/ui/format";
import { Chip } from "@/components/ui/tabs";
import { GroupDot, groupLabel } from "@/components/ui/type-label";
import { GROUPS, type Group } from "@/lib/memory/groups";

export function TypeChips({ counts }: { counts: Map<Group, number> }) {
  const address = useAddress();
  const chosen = address.get("type")?.split(",") ?? [];
  const toggle = (group: Group) =>
    address.set({
      type: (chosen.includes(group) ? chosen.filter((other) => other !== group) : [...chosen, group]).join(","),
    });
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
