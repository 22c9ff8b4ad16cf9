import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Change, type FileContent, isKnown, oldestFirst, type RecordedState } from "@/lib/changes/plan";
import { listDir, statOf } from "@/lib/disk/files/look";
import type { State, StateFile } from "@/lib/disk/state/state";
import { UserError } from "@/lib/memory/errors";
import { Blobs } from "./blobs";
import { firstLook, PLACES } from "./places";
import { hasPurgedSecrets, purgedSecretTest } from "./purged-secrets";
import { Seen, type SeenState } from "./seen";
import { Stamper } from "./stamp";

type Shelf = "changes" | "pending";

const recordFile = (shelf: Shelf, id: string): StateFile<Partial<Change>> => ({
  name: `history/${shelf}/${id}.json`,
  empty: {},
});

const isState = (state: RecordedState) =>
  state === null || typeof state === "string" || typeof state?.version === "string";
const isChange = (record: Partial<Change>): record is Change =>
  [record.id, record.at, record.by, record.summary].every((value) => typeof value === "string") &&
  !Number.isNaN(Date.parse(record.at ?? "")) &&
  Number.isFinite(record.sequence ?? 0) &&
  Array.isArray(record.files) &&
  record.files.every((file) => typeof file?.file === "string" && isState(file.before) && isState(file.after));

/** Changes whenever a record is replaced, so that a listing need not look at the records it has read before. */
const REWRITTEN: StateFile<string> = { name: "history/rewritten.json", empty: "" };

const newestFirst = (a: Change, b: Change) => oldestFirst(b, a);

export function recordedState(content: FileContent | null) {
  if (!content) return null;
  const { version, mtimeMs, mode, link } = content;
  return { version, mtimeMs, mode, link };
}

/** The record of changes: one file each, so that one can be inserted in the past and a damaged one hides no other. */
export class History {
  readonly blobs: Blobs;
  readonly seen: Seen;
  private cache = new Map<string, { signature: string; change: Change | null }>();
  private listed = { rewritten: "", changes: [] as Change[] };

  constructor(private readonly state: State) {
    this.blobs = new Blobs(state);
    this.seen = new Seen(state);
  }

  /** Newest first. The same array for as long as no record changes, so do not alter it. */
  list(): Change[] {
    const rewritten = this.state.read(REWRITTEN);
    const cache: typeof this.cache = new Map();
    let isSame = true;
    for (const id of this.ids("changes")) {
      const known = this.cache.get(id);
      const signature = known && rewritten === this.listed.rewritten ? known.signature : this.signatureOf(id);
      isSame &&= known?.signature === signature;
      cache.set(id, known?.signature === signature ? known : { signature, change: this.read("changes", id) });
    }
    const changes =
      isSame && cache.size === this.cache.size
        ? this.listed.changes
        : [...cache.values()].flatMap(({ change }) => change ?? []).sort(newestFirst);
    this.cache = cache;
    this.listed = { rewritten, changes };
    return changes;
  }

  get(id: string): Change {
    const change = /^[\w-]+$/.test(id) && this.read("changes", id);
    if (!change) throw new UserError("not-found", `History has no change with the id "${id}".`);
    return change;
  }

  /** Call it under the lock. */
  stamper(): Stamper {
    const since = firstLook(this.state.read(PLACES));
    return new Stamper(this.list(), Number.isFinite(since) ? since : 0);
  }

  /** Adds a record, or replaces the one with its id. */
  save = (change: Change, options?: { flush: boolean }): void => {
    const isReplaced = this.signatureOf(change.id) !== "";
    this.state.write(recordFile("changes", change.id), change, options);
    if (isReplaced) this.state.write(REWRITTEN, randomBytes(6).toString("hex"));
  };

  remove = (change: Change) => this.state.remove(recordFile("changes", change.id));

  /** A function that stores a file's bytes, unless they hold a purged secret, and gives the state to remember. */
  keeper(options: { flush: boolean }): (content: FileContent) => SeenState {
    const holdsSecret = purgedSecretTest(this.state);
    return ({ bytes, version, mtimeMs, mode, link }) => {
      if (holdsSecret(bytes)) return { version, mtimeMs, mode, link, purged: true };
      this.blobs.put(version, bytes, options);
      return { version, mtimeMs, mode, link };
    };
  }

  /** Removes these versions for good. Records that named one say "purged" instead. */
  purge(versions: Set<string>): void {
    if (!versions.size) return;
    const isGone = (state: RecordedState) => isKnown(state) && versions.has(state.version);
    const without = (state: RecordedState) => (isGone(state) ? "purged" : state);
    for (const change of this.list()) {
      if (!change.files.some(({ before, after }) => isGone(before) || isGone(after))) continue;
      const files = change.files.map((file) => ({ ...file, before: without(file.before), after: without(file.after) }));
      this.save({ ...change, files });
    }
    const seen = [...this.seen.current()].filter(([, state]) => isGone(state));
    this.seen.set(seen.map(([file, state]) => [file, state && { ...state, purged: true }]));
    for (const version of versions) this.blobs.remove(version);
  }

  /** A write stores both versions of a file so that it can roll back. Afterwards, one with a purged secret goes. */
  purgeSecretsOf(change: Change): void {
    if (!hasPurgedSecrets(this.state)) return;
    const holdsSecret = purgedSecretTest(this.state);
    const versions = change.files.flatMap(({ before, after }) => [before, after].filter(isKnown));
    this.purge(new Set(versions.map(({ version }) => version).filter((v) => holdsSecret(this.blobs.find(v) ?? ""))));
  }

  /** Changes that were begun and neither finished nor rolled back. */
  pending = () => this.ids("pending").flatMap((id) => this.read("pending", id) ?? []);

  begin = (change: Change) => this.state.write(recordFile("pending", change.id), change);

  end = (change: Change) => this.state.remove(recordFile("pending", change.id));

  /** Removes the files that a killed process left half written. Call it under the lock. */
  sweep(): void {
    for (const dir of ["", "changes", "pending", "blobs"].map((shelf) => this.state.path("history", shelf))) {
      for (const { name } of listDir(dir)) if (name.endsWith(".tmp")) rmSync(join(dir, name), { force: true });
    }
  }

  private signatureOf(id: string): string {
    const stats = statOf(this.state.path(recordFile("changes", id).name));
    return stats ? `${stats.ino}:${stats.mtimeMs}:${stats.size}` : "";
  }

  private ids(shelf: Shelf): string[] {
    return listDir(this.state.path("history", shelf)).flatMap(({ name }) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);
  }

  private read(shelf: Shelf, id: string): Change | null {
    const record = this.state.read(recordFile(shelf, id));
    return isChange(record) ? record : null;
  }
}
