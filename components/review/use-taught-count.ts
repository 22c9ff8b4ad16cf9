import { useMemory } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";

/** Beyond this many memories the search takes long enough to be run only when asked for. */
const MOST_ROWS = 3000;

/** How many rules are taught more than once; 0 when that is not known. */
export function useTaughtCount(isWanted = true): number {
  const isQuick = useMemory().rows.size <= MOST_ROWS;
  return useCall("taught", isWanted && isQuick ? { shown: 0 } : null).data?.repeated ?? 0;
}
