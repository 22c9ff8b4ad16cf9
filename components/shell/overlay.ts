import { createStore } from "@/components/data/store";

/** Which of the shell's own dialogs is open. */
export const overlayStore = createStore<"palette" | "keys" | "menu" | "fix-all" | null>(null);

export const closeOverlay = () => overlayStore.set(null);
