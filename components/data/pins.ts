import type { Repository } from "./places";
import { createStore } from "./store";

/** The number is the format's version: ids with spaces between. */
const KEY = "pins.1";

const saved = () => new Set(typeof window === "undefined" ? [] : localStorage.getItem(KEY)?.split(" "));
const pinsStore = createStore<ReadonlySet<string>>(saved());
globalThis.addEventListener?.("storage", ({ key }) => key === KEY && pinsStore.set(saved()));

const idOf = ({ main }: Repository) => main.project?.id ?? main.folder.id;

export function usePins() {
  const pins = pinsStore.useValue();
  return {
    has: (repository: Repository) => pins.has(idOf(repository)),
    toggle(repository: Repository) {
      const next = saved();
      if (!next.delete(idOf(repository))) next.add(idOf(repository));
      localStorage.setItem(KEY, [...next].join(" "));
      pinsStore.set(next);
    },
  };
}
