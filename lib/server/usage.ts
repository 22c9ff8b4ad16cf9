import type { Note } from "@/lib/memory/model";
import type { Dashboard } from "./dashboard";

/** In how many conversations Claude opened a note. Null when transcripts are off, unread so far, or all gone. */
export const openedCount = (_dashboard: Dashboard, _note: Note): number | null => null;
