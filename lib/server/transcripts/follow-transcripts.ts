import { catchUpWithTranscripts, readingOf } from "@/lib/disk/transcripts/catch-up";
import type { Dashboard } from "@/lib/server/dashboard";

const LABEL = "Reading transcripts";
/** A conversation appends all the time, so its signals are gathered. */
const GATHER_MS = 300;
/** Nothing watches a sub-agent's transcript, so we also look this often, while a conversation may be under way. */
const POLL_MS = 30_000;
const UNDER_WAY_MS = 30 * 60_000;
/** Rest this many times as long as the last look took, so that a large home costs little while Claude works. */
const REST_FACTOR = 5;
const LONGEST_REST_MS = 3000;
const BYTES_WORTH_A_BAR = 8 * 1024 * 1024;

/** Reads the transcripts now, and again whenever one may have grown. */
export function followTranscripts({ workspace, events, signals, warn }: Dashboard): void {
  let isDue = false;
  let isRunning = false;
  let mustLookEverywhere = true;
  /** When a transcript last grew in each slug directory. */
  const signalled = new Map<string, number>();
  const underWay = () =>
    new Set([...signalled].flatMap(([dir, at]) => (performance.now() - at < UNDER_WAY_MS ? dir : [])));
  const showProgress = (done: number, total: number) => {
    if (total > BYTES_WORTH_A_BAR) events.progress(LABEL, done, total);
  };
  /** Pages are told only of what they show: most new lines have nothing to do with memory. */
  const shown = () =>
    readingOf(workspace)
      ?.entries.map(({ scanned }) => `${scanned.first?.id}${scanned.touches.length}`)
      .join();

  const look = async () => {
    const before = shown();
    const startedAt = performance.now();
    const slugDirs = mustLookEverywhere ? undefined : underWay();
    isDue = false;
    mustLookEverywhere = false;
    await catchUpWithTranscripts(workspace, showProgress, slugDirs).catch((error) => {
      mustLookEverywhere = true;
      warn(error);
    });
    if (shown() !== before) events.changed();
    const rest = Math.min((performance.now() - startedAt) * REST_FACTOR, LONGEST_REST_MS);
    setTimeout(() => {
      isRunning = false;
      if (isDue) ask(0);
    }, rest).unref();
  };
  const ask = (delay: number) => {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    setTimeout(look, delay).unref();
  };

  signals.on("transcript", (dir) => {
    if (dir) signalled.set(dir, performance.now());
    else mustLookEverywhere = true;
    ask(GATHER_MS);
  });
  workspace.onChange((model, previous) => {
    // A new project's transcripts may have been written before anything watched them.
    mustLookEverywhere ||= model.projects !== previous.projects || model.folders.length !== previous.folders.length;
    if (mustLookEverywhere || underWay().size) ask(GATHER_MS);
  });
  setInterval(() => underWay().size && ask(0), POLL_MS).unref();
  // Nor is anything watched in the first moments.
  setTimeout(() => signals.emit("transcript", undefined), POLL_MS).unref();
  ask(0);
}
