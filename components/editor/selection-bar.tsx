import type { Row } from "@/lib/server/views";

/** Under a list while notes are ticked. `onDone` clears the ticks. */
export function SelectionBar(_props: { rows: Row[]; onDone(): void }) {
  return null;
}
