import { randomBytes } from "node:crypto";
import type { Change, FileContent, RecordedState } from "@/lib/changes/plan";
import { listDir, statOf } from "@/lib/disk/look";
import type { State, StateFile } from "@/lib/disk/state/state";
import { UserError } from "@/lib/memory/errors";
import { Blobs } from "./blobs";
import { Seen } from "./seen";

type Shelf = "changes" | "pending";

const recordFile = (shelf: Shelf, id: string): StateFile<Partial<Change>> => ({
  name: `history/${shelf}/${id}.json`,
  empty: {},
});

const isState = (state: RecordedState) =>
  state === null || typeof state === "string" || typeof state?.version === "string";
const isChange = (record: Partial<Change>): record is Change =>
  [record.id, record.at, record.by, record.summary].every((value) => typeof value === "string") &&
  Array.isArray(record.files) &&
  record.files.every((file) => typeof file?.file === "string" && isState(file.before) && isState(file.after));

let lastTime = 0;

/** An id and a time for a change made now. Times never repeat, so that order is always clear. */
export function stampChange(): Pick<Change, "id" | "at"> {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return { id: randomBytes(6).toString("hex"), at: new Date(lastTime).toISOString() };
}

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

  constructor(private readonly state: State) {
    this.blobs = new Blobs(state);
    this.seen = new Seen(state);
  }

  /** Newest first. */
  list(): Change[] {
    const cache: typeof this.cache = new Map();
    for (const id of this.ids("changes")) {
      const stats = statOf(this.state.path(recordFile("changes", id).name));
      const signature = `${stats?.ino}:${stats?.mtimeMs}`;
      const known = this.cache.get(id);
      cache.set(id, known?.signature === signature ? known : { signature, change: this.read("changes", id) });
    }
    this.cache = cache;
    return [...cache.values()].flatMap(({ change }) => change ?? []).sort((a, b) => (a.at < b.at ? 1 : -1));
  }

  get(id: string): Change {
    const change = /^[\w-]+$/.test(id) && this.read("changes", id);
    if (!change) throw new UserError("not-found", `History has no change with the id "${id}".`);
    return change;
  }

  /** Adds a record, or replaces the one with its id. */
  save = (change: Change) => this.state.write(recordFile("changes", change.id), change);

  /** Changes that were begun and neither finished nor rolled back. */
  pending = () => this.ids("pending").flatMap((id) => this.read("pending", id) ?? []);

  begin = (change: Change) => this.state.write(recordFile("pending", change.id), change);

  end = (change: Change) => this.state.remove(recordFile("pending", change.id));

  private ids(shelf: Shelf): string[] {
    return listDir(this.state.path("history", shelf)).flatMap(({ name }) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);
  }

  private read(shelf: Shelf, id: string): Change | null {
    const record = this.state.read(recordFile(shelf, id));
    return isChange(record) ? record : null;
  }
}
