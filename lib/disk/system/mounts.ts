// A call into a mount whose server is gone never returns, and a thread that is stuck in one keeps Node from exiting.
// So another process asks such a mount first, and we touch it only while it answers. Local disks are never asked.
import { spawn, spawnSync } from "node:child_process";
import { lstatSync, readlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { errnoOf } from "@/lib/disk/files/fs-errors";
import { listRemoteMounts, lookupCommand, pathKey } from "./system";

const PATIENCE_MS = 2000;
/** How long an answer is believed. */
const FRESH_MS = 1000;
/** Where reading the table of mounts starts a program, it is read again only after this many times as long. */
const TABLE_THRIFT = 200;
const MOST_LINKS = 40;

/** Where a path leads, as far as it is safe to follow. */
interface Route {
  real: string;
  /** The last remote mount on the way. */
  mount: string | null;
}

let table = new Map<string, "mount" | "automounts">();
let tableGoodUntil = Number.NEGATIVE_INFINITY;
let routesFrom = Number.NEGATIVE_INFINITY;
const routes = new Map<string, Route>();
const answering = new Set<string>();
const silent = new Set<string>();
/** Mounts that are waited for however long they take, with the number of reasons for that. */
const reliedOn = new Map<string, number>();
const listeners = new Set<() => void>();

/** The mounts that were needed and did not answer. */
export const silentMounts = () => [...silent];

export const describeSilence = (mount: string) =>
  `${mount} is not answering, so its projects are Unknown, and memory that is kept or set up there is left out.`;

/** Calls `listener` soon after a mount falls silent or answers again. */
export const onSilenceChange = (listener: () => void) => void listeners.add(listener);

/** Throws if a call on this path could hang. Without `follow`, the call is one that stops at a link. */
export function reach(path: string, { follow = true } = {}): void {
  forgetOldAnswers();
  if (!table.size && !isShare(path)) return;
  const { mount } = follow ? routeTo(path, ask) : stepTo(path, ask);
  if (mount && silent.has(mount)) throw new Error(`${mount} is not answering`);
}

/**
 * Until the returned function is called, the mounts of these paths are waited for, unless they are silent already.
 * It is for where a slow disk must not pass for an empty one: our own state, and the files of a write under way.
 */
export function relyOn(paths: string[]): () => void {
  forgetOldAnswers();
  const mounts = new Set<string>();
  const collect = (mount: string) => {
    if (!silent.has(mount)) mounts.add(mount);
  };
  routes.clear();
  for (const path of paths) if (table.size || isShare(path)) routeTo(path, collect);
  routes.clear();
  const count = (step: number) => {
    for (const mount of mounts) reliedOn.set(mount, (reliedOn.get(mount) ?? 0) + step);
  };
  count(1);
  return () => count(-1);
}

/** A Windows path such as `\\server\share`, which no table lists. */
const isShare = (path: string) => path.startsWith("\\\\");

function forgetOldAnswers(): void {
  const now = performance.now();
  if (now - routesFrom < FRESH_MS) return;
  routesFrom = now;
  routes.clear();
  answering.clear();
  if (now < tableGoodUntil) return;
  table = new Map(
    listRemoteMounts().map(({ path, automounts }) => [pathKey(path), automounts ? "automounts" : "mount"]),
  );
  tableGoodUntil = now + (performance.now() - now) * TABLE_THRIFT;
}

/** Told of each remote mount on the way, before anything in it is touched. */
type OnMount = (mount: string) => void;

function routeTo(path: string, onMount: OnMount, links = 0): Route {
  const known = routes.get(path);
  if (known) return known;
  let route = stepTo(path, onMount, links);
  // Links on a remote mount are not followed: each would cost a round trip, and few lead to another such mount.
  const target = route.mount || links > MOST_LINKS ? null : linkAt(route.real);
  if (target) route = routeTo(resolve(dirname(route.real), target), onMount, links + 1);
  routes.set(path, route);
  return route;
}

/** As `routeTo`, but the last part of the path may be a link. */
function stepTo(path: string, onMount: OnMount, links = 0): Route {
  const above = dirname(path) === path ? null : routeTo(dirname(path), onMount, links);
  const real = above ? join(above.real, basename(path)) : path;
  const mount = above?.mount ?? null;
  if (mount && silent.has(mount)) return { real, mount };
  const isMount = above
    ? table.has(pathKey(real)) || table.get(pathKey(above.real)) === "automounts"
    : table.has(pathKey(real)) || isShare(real);
  if (!isMount) return { real, mount };
  onMount(real);
  return { real, mount: real };
}

function linkAt(path: string): string | null {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : null;
  } catch {
    return null;
  }
}

// A process that stands in the mount would keep it from being unmounted.
const LOOKUP_OPTIONS = { stdio: "ignore", windowsHide: true, cwd: dirname(process.execPath) } as const;

/** A name that nobody has asked for is in no cache. */
const lookupIn = (mount: string) => lookupCommand(join(mount, `.memory-dashboard-${Math.random().toString(36)}`));

function ask(mount: string): void {
  if (silent.has(mount) || answering.has(mount) || reliedOn.get(mount)) return;
  const { file, args } = lookupIn(mount);
  const { error } = spawnSync(file, args, { ...LOOKUP_OPTIONS, timeout: PATIENCE_MS });
  if (errnoOf(error) !== "ETIMEDOUT") answering.add(mount);
  else {
    setSilent(mount, true);
    awaitReturn(mount);
  }
}

/** Asks with no time limit, in the background, until an answer comes promptly. */
function awaitReturn(mount: string): void {
  const { file, args } = lookupIn(mount);
  const askedAt = performance.now();
  const lookup = spawn(file, args, LOOKUP_OPTIONS);
  const end = () => lookup.kill();
  process.once("exit", end);
  lookup.on("error", () => {}).unref();
  lookup.once("close", () => {
    process.off("exit", end);
    if (performance.now() - askedAt > PATIENCE_MS / 2) awaitReturn(mount);
    else setSilent(mount, false);
  });
}

function setSilent(mount: string, isSilent: boolean): void {
  if (isSilent) silent.add(mount);
  else silent.delete(mount);
  routes.clear();
  for (const listener of listeners) setImmediate(listener);
}
