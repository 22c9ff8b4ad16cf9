import { dirname } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { type Change, oldestFirst, type RecordedState } from "@/lib/changes/plan";
import { recordOutsideChanges } from "@/lib/disk/history/outside";
import { firstLook, PLACES } from "@/lib/disk/history/places";
import type { StateFile } from "@/lib/disk/state/state";
import type { Workspace } from "@/lib/disk/workspace";
import { append } from "@/lib/memory/util/group-by";
import type { Written } from "./calls";
import { placeWrite, SLACK_MS } from "./place-write";
import { locatorOf } from "./scope";
import { versionFinder } from "./versions";

/** The writes that were put in history, kept after they leave it so that none comes back. */
const RECORDED: StateFile<string[]> = { name: "transcripts/recorded.json", empty: [] };

/** The lock is let go after about this many writes, so that a save need not wait for thousands. */
const WRITES_PER_HOLD = 200;

/** Puts Claude's writes in history: it claims those that were recorded as "outside", and inserts the others. */
export async function recordWrites(workspace: Workspace, written: Written[]): Promise<void> {
  const recorded = new Set(workspace.state.read(RECORDED));
  const locate = locatorOf(workspace.model);
  const byFile = new Map<string, Written[]>();
  for (const write of written) {
    const file = recorded.has(write.id) ? null : locate(write.file);
    recorded.add(write.id);
    if (file) append(byFile, file, write);
  }
  if (!byFile.size) return;
  // The disk changes before the transcript does. Once that is recorded, no write can turn up as "outside" later.
  const folders = new Set(workspace.model.folders.flatMap(({ path, exists }) => (exists ? path : [])));
  const files = [...byFile.keys()];
  workspace.refresh(files, { rediscover: !files.every((file) => folders.has(dirname(file))) });
  await recordOutsideChanges(workspace);

  const queue = [...byFile];
  while (queue.length) await workspace.lock.hold(() => recordSome(workspace, queue));
}

async function recordSome({ history, state }: Workspace, queue: [string, Written[]][]): Promise<void> {
  const recorded = new Set(state.read(RECORDED));
  const limit = recorded.size + WRITES_PER_HOLD;
  const watchedFrom = firstLook(state.read(PLACES));
  const keep = history.keeper({ flush: false });
  const changes = new Map(history.list().map((change) => [change.id, change]));

  while (recorded.size < limit) {
    const [file, all] = queue.pop() ?? [];
    if (!file || !all) break;
    const writes = all.filter(({ id }) => !recorded.has(id) && !changes.has(id)).sort((a, b) => a.at - b.at);
    const entryIn = (change: Change) => change.files.filter((entry) => entry.file === file);
    const inOrder = (list: Change[]) => list.filter((change) => entryIn(change).length).sort(oldestFirst);
    let records = inOrder([...changes.values()]);
    const sighted = records
      .filter(({ by, at }) => by !== "claude" && Date.parse(at) >= (writes[0]?.at ?? 0) - SLACK_MS)
      .flatMap(entryIn)
      .flatMap(({ before, after }) => [before, after]);
    const versionsOf = versionFinder(history, keep, writes, [history.seen.current().get(file) ?? null, ...sighted]);

    let previous: RecordedState = "unknown";
    for (const write of writes) {
      const versions = versionsOf(write, previous);
      previous = versions.after;
      const isNoChange = write.after !== undefined && write.after === write.before;
      const placed = isNoChange ? [] : placeWrite(write, { file, ...versions }, records, watchedFrom);
      // A record that only adds what the transcript says can be rebuilt. One that splits what we saw on disk cannot.
      const flush = placed.some(({ id }) => id !== write.id);
      for (const change of placed) {
        history.save(change, { flush });
        changes.set(change.id, change);
        records = inOrder([...records.filter(({ id }) => id !== change.id), change]);
      }
      await yieldToOthers();
    }
    for (const { id } of all) recorded.add(id);
  }
  state.write(RECORDED, [...recorded]);
}
