import { basename, dirname, join } from "node:path";
import { FSWatcher } from "chokidar";
import type { Model } from "@/lib/memory/model";
import { knownPaths } from "./discovery/known-paths";
import { errnoOf } from "./fs-errors";
import { statOf, subDirs } from "./look";
import { isWindows } from "./system";
import { planWatch, type WatchPlan } from "./watch-plan";
import type { Workspace } from "./workspace";

const SETTLE_MS = 30;
const POLL_MS = 2000;
/** The system drops events, without a word, once its queue is full. After this many at once, everything is looked at. */
const FLOOD = 2000;
/** A watch that is closed while it starts never says it is ready. */
const READY_MS = 3000;

export interface WatcherEvents {
  /** The system has no more watches to give, and we poll instead. */
  onPolling(): void;
  /** With the directory that it is in, unless we poll. */
  onTranscript(dir?: string): void;
}

/** Keeps a workspace's model equal to the disk while others write to it. */
export class Watcher {
  private plan: WatchPlan = { contents: new Set(), containers: new Set(), landmarks: new Set() };
  /** Each watched directory, with what tells it from a later one of the same name. */
  private readonly watched = new Map<string, { identity: string; watcher: FSWatcher }>();
  private readonly dirty = new Set<string>();
  private rediscover = false;
  private noticed = 0;
  private timer: NodeJS.Timeout | undefined;
  private polling: NodeJS.Timeout | undefined;
  private knownPaths = "";
  private closed = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly events: WatcherEvents,
  ) {
    workspace.onChange((model, previous) => {
      if (model.projects !== previous.projects || shapeOf(model) !== shapeOf(previous)) this.follow();
    });
    void this.sync().then(() => this.closed || workspace.rescan());
  }

  close(): void {
    this.closed = true;
    clearInterval(this.polling);
    for (const { watcher } of this.watched.values()) void watcher.close();
    this.watched.clear();
  }

  /** Chokidar only holds the watch. Left to track each file too, it would repeat the model's work. */
  private watch(dir: string, identity: string): Promise<void> {
    const ignored = (path: string) => join(path) !== dir;
    const watcher = new FSWatcher({ depth: 0, ignoreInitial: true, ignorePermissionErrors: true, ignored });
    this.watched.set(dir, { identity, watcher });
    watcher.on("raw", (event, name) => this.notice(event, dir, name));
    watcher.on("error", (error) => {
      if (["ENOSPC", "EMFILE", "ENFILE"].includes(errnoOf(error) ?? "")) this.fallBackToPolling();
    });
    return new Promise((ready) => {
      watcher.once("ready", ready).add(dir);
      setTimeout(ready, READY_MS).unref();
    });
  }

  private notice(event: string, dir: string, name: string | null): void {
    if (++this.noticed === FLOOD) this.schedule([], true);
    const path = join(dir, name ?? "");
    const { contents, containers, landmarks } = this.plan;
    if (name?.endsWith(".jsonl") && !contents.has(dir)) this.events.onTranscript(dir);
    else if (name === ".claude.json") {
      if (this.knownPathsChanged()) this.schedule([], true);
    } else {
      // Windows reports a directory as changed whenever something in it is.
      const isNoise = event === "change" && isWindows() && this.watched.has(path);
      const isSelf = name === null || name === basename(dir);
      const isStructural = !isNoise && (landmarks.has(path) || containers.has(dir) || isSelf);
      if (isStructural || (contents.has(dir) && !name?.startsWith("."))) this.schedule([path], isStructural);
    }
  }

  /** The client rewrites `.claude.json` all the time, nearly always with the same projects. */
  private knownPathsChanged(): boolean {
    const before = this.knownPaths;
    this.knownPaths = this.workspace.model.configDirs.flatMap(({ path }) => knownPaths(path)).join("\0");
    return before !== this.knownPaths;
  }

  private schedule(paths: string[], rediscover: boolean): void {
    for (const path of paths) this.dirty.add(path);
    this.rediscover ||= rediscover;
    this.timer ??= setTimeout(() => this.flush(), SETTLE_MS).unref();
  }

  private flush(): void {
    const [paths, rediscover] = [[...this.dirty], this.rediscover];
    this.dirty.clear();
    const isFlood = this.noticed >= FLOOD;
    [this.rediscover, this.timer, this.noticed] = [false, undefined, 0];
    if (this.closed) return;
    if (isFlood) this.workspace.rescan();
    // A directory that moved takes the folders under it along, with no event from them.
    const moved = new Set(rediscover ? paths : []);
    const isMoved = (path: string): boolean => moved.has(path) || (dirname(path) !== path && isMoved(dirname(path)));
    const carried = moved.size ? [...this.plan.contents].filter(isMoved) : [];
    this.workspace.refresh([...paths, ...carried], { rediscover });
    if (rediscover) this.follow();
  }

  /** A new watch misses what happened just before it began, so its directory is looked at again. */
  private follow(): void {
    void this.sync().then((added) => added.length && this.schedule(added, true));
  }

  /** Resolves with the newly watched directories, once their watches are in place. */
  private async sync(): Promise<string[]> {
    if (this.closed) return [];
    const { model } = this.workspace;
    this.plan = planWatch(model);
    // A slug directory that is no project yet becomes one when its memory folder appears.
    for (const projects of model.configDirs.map(({ path }) => join(path, "projects"))) {
      for (const slug of subDirs(projects)) this.plan.landmarks.add(join(projects, slug, "memory"));
    }
    const { contents, containers, landmarks } = this.plan;
    const wanted = new Map<string, string>();
    const absent = new Set<string>();
    for (const dir of [...new Set([...[...landmarks].map(dirname), ...containers, ...contents])].sort()) {
      const stats = absent.has(dirname(dir)) ? undefined : statOf(dir);
      if (stats?.isDirectory()) wanted.set(dir, `${stats.ino}:${stats.birthtimeMs}`);
      else absent.add(dir);
    }

    for (const [dir, { identity, watcher }] of this.watched) {
      if (wanted.get(dir) === identity) continue;
      this.watched.delete(dir);
      void watcher.close();
    }
    const added = [...wanted].filter(([dir]) => !this.watched.has(dir));
    await Promise.all(added.map(([dir, identity]) => this.watch(dir, identity)));
    return added.map(([dir]) => dir);
  }

  private fallBackToPolling(): void {
    if (this.closed) return;
    this.close();
    this.polling = setInterval(() => {
      this.workspace.rescan();
      this.events.onTranscript();
    }, POLL_MS).unref();
    this.events.onPolling();
  }
}

/** Differs when the set of directories to watch may. */
const shapeOf = (model: Model) =>
  model.folders
    .map(
      ({ id, exists, dirs, notes }) =>
        `${id}${exists}${dirs}${notes.filter((note) => note.file !== note.realFile).length}`,
    )
    .join();
