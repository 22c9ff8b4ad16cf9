import type { Stats } from "node:fs";
import { sep } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { listDir, statOf } from "@/lib/disk/files/look";

const SHORTEST_REST_MS = 2000;
/** Rest this many times as long as the last round took, so that polling stays under 3% of a core on any home. */
const REST_FACTOR = 60;
const SLICE_MS = 10;
/** Some disks keep times to two seconds, so a directory that changed just now may change again and look the same. */
const COARSEST_TIME_MS = 3000;

export interface PollerEvents {
  /** Whether a change to this file's content matters. Entries that come or go are always reported. */
  follows(dir: string, name: string): boolean;
  /** As a watch would say it: `name` is null for the directory itself. */
  onChange(dir: string, name: string | null): void;
}

interface Listing {
  identity: string | undefined;
  /** The directory's mtime when it was listed; NaN if that was too soon after to be relied on. */
  listedMtime: number;
  /** A signature for each entry: empty for a file that is not followed. */
  entries: Map<string, string>;
}

const DIRECTORY = "directory";

/** Without the time of birth, which on some disks moves with every change. Undefined for anything but a directory. */
const identityOf = (stats: Stats | undefined) => (stats?.isDirectory() ? `${stats.dev}:${stats.ino}` : undefined);

/** Stands in for watches where there can be none. A directory is listed again only when its mtime has moved. */
export class Poller {
  private readonly listings = new Map<string, Listing>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly events: PollerEvents) {}

  /** Returns the function that stops polling it. */
  add(dir: string): () => void {
    const listing = { identity: undefined, listedMtime: Number.NaN, entries: new Map() };
    this.compare(dir, listing);
    this.listings.set(dir, listing);
    this.timer ??= setTimeout(() => this.round(), SHORTEST_REST_MS).unref();
    return () => this.listings.delete(dir);
  }

  private async round(): Promise<void> {
    const changes: { dir: string; name: string | null }[] = [];
    const waiting = [...this.listings];
    let cpuMs = 0;
    while (waiting.length) {
      const cpuBefore = process.cpuUsage();
      const sliceEnd = performance.now() + SLICE_MS;
      for (let next = waiting.pop(); next; next = performance.now() < sliceEnd ? waiting.pop() : undefined) {
        const [dir, listing] = next;
        for (const name of this.compare(dir, listing)) changes.push({ dir, name });
      }
      const { user, system } = process.cpuUsage(cpuBefore);
      cpuMs += (user + system) / 1000;
      await yieldToOthers();
    }
    const rest = Math.max(SHORTEST_REST_MS, cpuMs * REST_FACTOR);
    this.timer = this.listings.size ? setTimeout(() => this.round(), rest).unref() : undefined;
    for (const { dir, name } of changes) this.events.onChange(dir, name);
  }

  /** Brings a listing up to date, and returns what had changed. */
  private compare(dir: string, listing: Listing): (string | null)[] {
    const stats = statOf(dir);
    const identity = identityOf(stats);
    const changed: (string | null)[] = identity === listing.identity ? [] : [null];
    const before = listing.entries;
    if (changed.length || stats?.mtimeMs !== listing.listedMtime) {
      const isSettled = stats && Math.abs(Date.now() - stats.mtimeMs) > COARSEST_TIME_MS;
      listing.identity = identity;
      listing.listedMtime = isSettled ? stats.mtimeMs : Number.NaN;
      listing.entries = new Map(listDir(dir).map((entry) => [entry.name, entry.isDirectory() ? DIRECTORY : ""]));
      for (const name of before.keys()) if (!listing.entries.has(name)) changed.push(name);
    }
    for (const [name, known] of listing.entries) {
      const isFollowed = known !== DIRECTORY && this.events.follows(dir, name);
      const signature = isFollowed ? signatureOf(statOf(dir + sep + name)) : known;
      if (signature !== before.get(name)) changed.push(name);
      if (signature !== known) listing.entries.set(name, signature);
    }
    return changed;
  }
}

/** A link may lead to a directory, whose times move with everything in it. */
const signatureOf = (stats: Stats | undefined) =>
  identityOf(stats) ?? `${stats?.ino}:${stats?.size}:${stats?.mtimeMs}:${stats?.ctimeMs}`;
