import { useCall } from "@/components/data/use-call";

export function LostCount() {
  const count = useCall("stranded", {}).data?.folders.filter(({ ignored }) => !ignored).length;
  return count ? <span className="text-muted text-xs tabular-nums">{count}</span> : null;
}
