import type { OutlinePage } from "@/lib/server/browse/sync";
import type { Pulse, Task } from "@/lib/server/events";
import { ApiError, call, request } from "./api";
import { absorb, absorbOutline, memoryStore } from "./memory";
import { createStore } from "./store";
import { queryClient } from "./use-call";

export type Connection = "live" | "offline" | "unauthorized";

const RETRY_MS = 1000;
/** The server speaks at least twice in this time, so silence means a dead connection, as after sleep. */
const SILENCE_MS = 60_000;

export const connectionStore = createStore<Connection>("live");
export const tasksStore = createStore<Task[]>([]);

const troubleOf = (error: unknown): Connection =>
  error instanceof ApiError && error.code === "unauthorized" ? "unauthorized" : "offline";

let running: Promise<unknown> = Promise.resolve();
let waiting: Promise<void> | undefined;
let wantsRescan = false;

/** Catches up with the server. Calls made while one is under way share the next. */
export function refresh({ rescan = false } = {}): Promise<void> {
  wantsRescan ||= rescan;
  waiting ??= running.then(async () => {
    const input = { cursor: memoryStore.get()?.cursor ?? null, rescan: wantsRescan };
    waiting = undefined;
    wantsRescan = false;
    try {
      absorb(await call("sync", input));
      connectionStore.set("live");
      if (input.cursor) void refetchCalls();
    } catch (error) {
      connectionStore.set(troubleOf(error));
    }
  });
  running = waiting;
  return waiting;
}

/** A first fetch that is still under way may have read the old state, and invalidating alone would keep it. */
async function refetchCalls(): Promise<void> {
  const firstFetches = queryClient
    .getQueryCache()
    .findAll({ fetchStatus: "fetching", predicate: ({ state }) => !state.dataUpdatedAt });
  await queryClient.invalidateQueries();
  if (firstFetches.length) await queryClient.invalidateQueries({ predicate: (query) => firstFetches.includes(query) });
}

type Message = Pulse | Exclude<Connection, "live">;

async function readStream(deliver: (message: Message) => void): Promise<void> {
  const abort = new AbortController();
  const response = await request("/api/ui/events", { signal: abort.signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let buffer = ""; reader; ) {
    const watchdog = setTimeout(() => abort.abort(), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const events = (buffer + value).split("\n\n");
    buffer = events.pop() ?? "";
    for (const event of events) deliver(JSON.parse(event.slice("data: ".length)));
  }
}

/** In a large home, the projects are known well before the notes. False when there is nothing to show early. */
async function showOutline(): Promise<boolean> {
  // Whatever goes wrong here also stops `refresh`, which tells the user.
  const outline: OutlinePage | null = await request("/api/ui/outline")
    .then((response) => response.json())
    .catch(() => null);
  if (outline) absorbOutline(outline);
  return outline !== null;
}

let started = false;

/** Follows the server for the life of the tab. */
export function goLive(): void {
  if (started) return;
  started = true;
  let revision = -1;
  let hiddenAt = 0;
  const receive = (message: Message) => {
    if (typeof message === "string") {
      revision = -1;
      connectionStore.set(message);
      return;
    }
    if (message.tasks.length || tasksStore.get().length) tasksStore.set(message.tasks);
    if (message.revision !== revision && !document.hidden) void refresh();
    revision = message.revision;
  };

  // A browser allows six connections to one origin, so one tab holds the stream and passes it on to the rest.
  const tabs = new BroadcastChannel("pulse");
  tabs.onmessage = (event) => receive(event.data);
  const deliver = (message: Message) => {
    tabs.postMessage(message);
    receive(message);
  };
  const outlined = showOutline();
  const refreshed = outlined.then(() => refresh());
  // With an outline on the screen, the stream opens at once, to show how far the reading is.
  void outlined
    .then((isShown) => (isShown ? undefined : refreshed))
    .then(() =>
      navigator.locks.request("pulse", async () => {
        for (;;) {
          deliver((await readStream(deliver).then(() => "offline" as const, troubleOf)) as Message);
          await new Promise((resume) => setTimeout(resume, RETRY_MS));
        }
      }),
    );

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else void refresh({ rescan: Date.now() - hiddenAt > SILENCE_MS });
  });
  addEventListener("storage", ({ key }) => key === "token" && refresh());
}
