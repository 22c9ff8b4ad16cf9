import { useNavigate } from "@/components/data/address";
import { useHotkeys } from "@/components/ui/hotkeys";

/** J and K open the next and the previous item of a list. */
export function useStepping<Item>(items: Item[], current: number, hrefOf: (item: Item) => string) {
  const navigate = useNavigate();
  const step = (by: number) => {
    const item = items[current + by];
    if (item) navigate(hrefOf(item), { replace: current >= 0 });
  };
  useHotkeys([
    { key: "j", label: "Next in the list", run: () => step(1) },
    { key: "k", label: "Previous in the list", run: () => step(-1) },
  ]);
  return step;
}
