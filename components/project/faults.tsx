import { useCall } from "@/components/data/use-call";
import { plural } from "@/lib/memory/text/words";

export interface Faults {
  error: number;
  warning: number;
}

/** Gives a way to sum the open findings of some folders and projects. All are 0 until the checks have run. */
export function useFaults(): (ids: (string | undefined)[]) => Faults {
  const { data } = useCall("faultCounts", {});
  return (ids) => {
    const counts = ids.flatMap((id) => data?.[id ?? ""] ?? []);
    return {
      error: counts.reduce((sum, { error }) => sum + error, 0),
      warning: counts.reduce((sum, { warning }) => sum + warning, 0),
    };
  };
}

export function FaultCount({ error, warning }: Faults) {
  return (
    <div className="flex flex-col whitespace-nowrap text-xs tabular-nums">
      {error > 0 && <span className="font-medium text-danger">{plural(error, "error")}</span>}{" "}
      {warning > 0 && <span className="text-muted">{plural(warning, "warning")}</span>}
    </div>
  );
}
