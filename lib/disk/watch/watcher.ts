import { basename, dirname, join, sep } from "node:path";
import { FSWatcher } from "chokidar";
import { knownPaths } from "@/lib/disk/discovery/known-paths";
import { errnoOf } from "@/lib/disk/files/fs-errors";
import { statOf, subDirs } from "@/lib/disk/files/look";
import { isWindows, pathKey } from "@/lib/disk/system/system";
import type { Workspace } from "@/lib/disk/workspace";
import type { Model } from "@/lib/memory/model";
import { Poller } from "./poller";
import { planWatch, type WatchPlan, watchableIn } from "./watch-plan";

const SETTLE_MS = 30;
const ANCHORS_MS = 2000;
/** The system drops events, without a word, once its queue is full. After this many at once, everything is looked at. */
const FLOOD = 2000;
/** A watch that is closed while it starts never says it is ready. */
const READY_MS = 3000;
/** Starting thousands together would hold the server up. */
const WATCHES_AT_ONCE = 100;

export interface WatcherEvents {
  /** The system has no more watches to give, and we poll instead. */
  onPolling(): void;
  /** With the directory that it is in. */
  onTranscript(dir: string): void;
}

/** Keeps a workspace's model equal to the disk while others write to it. */
export class Watcher {
  private plan: WatchPlan = { contents: new Set(), containers: new Set(), landmarks: new Set() };
  private landmarkKeys = new Set<string>();
  /** Each directory that is watched or polled, with what tells it from a later one of the same name. */
  private readonly followed = new Map<string, { identity: string; stop(): void }>();
  /** The home and config directories, as last seen. No event says that one is back, or has been mounted over. */
  private anchors = new Map<string, string | undefined>();
  private readonly anchorTimer = setInterval(() => this.checkAnchors(), ANCHORS_MS).unref();
  private readonly poller = new Poller({
    follows: (dir, name) => this.mayMatter(dir, name),
    onChange: (dir, name) => this.notice("poll", dir, name),
  });
  private hasWatchesLeft = true;
  private readonly dirty = new Set<string>();
  private rediscover = false;
  private noticed = 0;
  private floods = 0;
  private timer: NodeJS.Timeout | undefined;
  private knownPaths = "";
  private closed = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly events: WatcherEvents,
  ) {
    workspace.onChange((model, previous) => {
      if (model.projects !== previous.projects || shapeOf(model) !== shapeOf(previous)) this.follow();
    });
    void this.sync().then(() => (this.closed ? undefined : workspace.rescanInSlices()));
  }

  close(): void {
    this.closed = true;
    clearInterval(this.anchorTimer);
    this.stopFollowing();
  }

  /**
   * Gives the function that starts the watch. Chokidar only holds it: left to track each file too, it would repeat the
   * model's work.
   */
  private watch(dir: string, identity: string): () => Promise<void> {
    let watcher: FSWatcher | undefined;
    const followed = { identity, stop: () => void watcher?.close() };
    this.followed.set(dir, followed);
    return async () => {
      if (this.followed.get(dir) !== followed) return;
      const ignored = (path: string) => join(path) !== dir;
      watcher = new FSWatcher({ depth: 0, ignoreInitial: true, ignorePermissionErrors: true, ignored });
      watcher.on("raw", (event, name) => this.notice(event, dir, name));
      watcher.on("error", (error) => {
        if (["ENOSPC", "EMFILE", "ENFILE"].includes(errnoOf(error) ?? "")) this.fallBackToPolling();
      });
      await new Promise<void>((ready) => {
        watcher?.once("ready", ready).add(dir);
        setTimeout(ready, READY_MS).unref();
      });
    };
  }

  private isLandmark = (path: string) => this.landmarkKeys.has(pathKey(path));

  private mayMatter(dir: string, name: string): boolean {
    const { contents, containers } = this.plan;
    if (contents.has(dir) || containers.has(dir)) return true;
    return name.endsWith(".jsonl") ? basename(dirname(dir)) === "projects" : this.isLandmark(dir + sep + name);
  }

  private notice(event: string, dir: string, name: string | null): void {
    if (++this.noticed === FLOOD) this.schedule([], false);
    const path = join(dir, name ?? "");
    const { contents, containers } = this.plan;
    if (name?.endsWith(".jsonl") && !contents.has(dir)) this.events.onTranscript(dir);
    else if (name === ".claude.json") {
      if (this.knownPathsChanged()) this.schedule([], true);
    } else {
      // Windows reports a directory as changed whenever something in it is.
      const isNoise = event === "change" && isWindows() && this.followed.has(path);
      const isSelf = name === null || name === basename(dir);
      const isStructural = !isNoise && (this.isLandmark(path) || containers.has(dir) || isSelf);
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
    const paths = [...this.dirty];
    const { rediscover } = this;
    this.dirty.clear();
    const isFlood = this.noticed >= FLOOD;
    this.rediscover = false;
    this.timer = undefined;
    this.noticed = 0;
    if (this.closed) return;
    // A directory that moved takes the folders under it along, with no event from them.
    const moved = new Set(rediscover ? paths : []);
    const isMoved = (path: string): boolean => moved.has(path) || (dirname(path) !== path && isMoved(dirname(path)));
    const carried = moved.size ? [...this.plan.contents].filter(isMoved) : [];
    this.workspace.refresh([...paths, ...carried], { rediscover });
    if (rediscover) this.follow();
    if (isFlood) void this.rescanAfterFlood();
  }

  /** Floods that come during one look share the next. */
  private async rescanAfterFlood(): Promise<void> {
    if (++this.floods > 1) return;
    try {
      for (let seen = 0; seen < this.floods && !this.closed; ) {
        seen = this.floods;
        await this.workspace.rescanInSlices();
      }
    } finally {
      this.floods = 0;
    }
    this.follow();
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
    this.landmarkKeys = new Set([...landmarks].map(pathKey));
    const dirs = new Set([...[...landmarks].map(dirname), ...containers, ...contents]);
    const wanted = new Map<string, string>();
    const absent = new Set<string>();
    for (const dir of [...dirs].sort()) {
      const identity = absent.has(dirname(dir)) ? undefined : identityOf(dir);
      if (identity) wanted.set(dir, identity);
      else absent.add(dir);
    }
    const tops = [model.home, ...model.configDirs.map(({ path }) => path)];
    this.anchors = new Map(tops.filter((dir) => dirs.has(dir)).map((dir) => [dir, wanted.get(dir)]));

    for (const [dir, { identity, stop }] of this.followed) {
      if (wanted.get(dir) === identity) continue;
      this.followed.delete(dir);
      stop();
    }
    const added = [...wanted].filter(([dir]) => !this.followed.has(dir));
    const isWatchable = watchableIn(model);
    const starts: (() => Promise<void>)[] = [];
    for (const [dir, identity] of added) {
      if (this.hasWatchesLeft && isWatchable(dir)) starts.push(this.watch(dir, identity));
      else this.followed.set(dir, { identity, stop: this.poller.add(dir) });
    }
    while (starts.length) await Promise.all(starts.splice(0, WATCHES_AT_ONCE).map((start) => start()));
    return added.map(([dir]) => dir);
  }

  private checkAnchors(): void {
    const moved = [...this.anchors].filter(([dir, identity]) => identityOf(dir) !== identity);
    if (moved.length)
      this.schedule(
        moved.map(([dir]) => dir),
        true,
      );
  }

  /** Gives every watch back, since other programs need them too. */
  private fallBackToPolling(): void {
    if (this.closed || !this.hasWatchesLeft) return;
    this.hasWatchesLeft = false;
    this.stopFollowing();
    this.follow();
    this.events.onPolling();
  }

  private stopFollowing(): void {
    for (const { stop } of this.followed.values()) stop();
    this.followed.clear();
  }
}

/** Tells a directory from a later one of the same name. Undefined when there is none. */
function identityOf(dir: string): string | undefined {
  const stats = statOf(dir);
  return stats?.isDirectory() ? `${stats.dev}:${stats.ino}:${stats.birthtimeMs}` : undefined;
}

/** Differs when the set of directories to watch may. */
const shapeOf = (model: Model) =>
  model.folders
    .map(
      ({ id, exists, dirs, notes }) =>
        `${id}${exists}${dirs}${notes.filter((note) => note.file !== note.realFile).length}`,
    )
    .join();
