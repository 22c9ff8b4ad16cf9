// What a conversation did to memory since its last turn ended. Hooks run side by side and must not wait for the lock,
// so each leaves a file of its own.
import { rmSync } from "node:fs";
import { idOf, listDir, statOf } from "@/lib/disk/files/look";
import type { State, StateFile } from "@/lib/disk/state/state";
import { DAY_MS } from "@/lib/memory/text/dates";
import type { MemoryDir } from "./memory-dirs";

/** One write to a folder, or one shell command that names it. */
export interface Touch extends MemoryDir {
  /** Ids of the findings before it. */
  before: string[];
  /** Ids of those that it added. Null for a shell command, which may add any. */
  added: string[] | null;
}

const TURNS = "turns";
const touchFile = (name: string): StateFile<Partial<Touch>> => ({ name: `${TURNS}/${name}`, empty: {} });

const isTouch = (touch: Partial<Touch>): touch is Touch =>
  [touch.dir, touch.kind, touch.configDir].every((value) => typeof value === "string") &&
  Array.isArray(touch.before) &&
  (touch.added === null || Array.isArray(touch.added));

export function recordTouch(state: State, conversation: string, touch: Touch): void {
  state.write(touchFile(`${idOf(conversation)}-${Date.now()}-${process.pid}.json`), touch, { flush: false });
}

/** Oldest first. They are removed, so that nothing is asked twice, and so are those of turns that never ended. */
export function takeTouches(state: State, conversation: string): Touch[] {
  const prefix = idOf(conversation);
  const names = listDir(state.path(TURNS)).map(({ name }) => name);
  return names.sort().flatMap((name) => {
    const path = state.path(TURNS, name);
    const isOwn = name.startsWith(prefix) && name.endsWith(".json");
    const touch = isOwn ? state.read(touchFile(name)) : {};
    if (isOwn || Date.now() - (statOf(path)?.mtimeMs ?? 0) > 7 * DAY_MS) rmSync(path, { force: true });
    return isTouch(touch) ? touch : [];
  });
}
