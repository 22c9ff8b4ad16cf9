import type { Connection } from "@/components/data/live";
import { Empty } from "@/components/ui/states";

export const COMMAND = (
  <code className="whitespace-nowrap rounded-sm bg-hover px-1 font-mono text-ink">npx memory-dashboard</code>
);

/** The whole page, when there is nothing we may show. */
export function LockedOut({ connection }: { connection: Connection }) {
  return (
    <main className="flex h-dvh">
      {connection === "unauthorized" ? (
        <Empty as="h1" title="This tab needs a new link">
          Each launch of the dashboard has its own key, so that nothing else on this machine can read your memory. Open
          the link that the terminal shows, or run {COMMAND} again. This tab then carries on by itself, and any draft is
          kept.
        </Empty>
      ) : (
        <Empty as="h1" title="The dashboard is not running">
          Run {COMMAND} in a terminal to start it again.
        </Empty>
      )}
    </main>
  );
}
