import { rmSync } from "node:fs";
import type { Environment } from "@/lib/disk/environment";
import { idOf, listDir, statOf } from "@/lib/disk/files/look";
import { State, type StateFile } from "@/lib/disk/state/state";
import type { MemoryDir } from "./memory-dirs";

/** A file's text before the turn first wrote it, or a folder's findings before the first command that named it. */
export type Touch = MemoryDir & ({ file: string; text: string | null } | { baseline: string[] });

const TURNS = "turns";
const LONGEST_TURN_MS = 24 * 60 * 60_000;

const stored = (name: string): StateFile<Record<string, unknown>> => ({ name: `${TURNS}/${name}`, empty: {} });
const isText = (value: unknown) => typeof value === "string";

const isTouch = (touch: Record<string, unknown>) =>
  [touch.dir, touch.kind, touch.configDir].every(isText) &&
  ("baseline" in touch
    ? Array.isArray(touch.baseline)
    : isText(touch.file) && (touch.text === null || isText(touch.text)));

/** What a conversation did to memory since its last turn ended. Hooks must not wait for the lock, so each touch is a file. */
export class TurnLog {
  private readonly state: State;
  private readonly prefix: string;

  constructor(env: Environment, conversation: string) {
    this.state = new State(env.stateDir);
    this.prefix = idOf(conversation);
  }

  /** For a file, or a folder. */
  has = (path: string) => statOf(this.state.path(TURNS, this.nameFor(path))) !== undefined;

  /** Only the first for each file or folder counts. */
  add(touch: Touch): void {
    const path = "file" in touch ? touch.file : touch.dir;
    try {
      if (!this.has(path)) this.state.write(stored(this.nameFor(path)), { ...touch }, { flush: false });
    } catch {
      // What can be said at once is still said.
    }
  }

  /** They are removed, so that nothing is asked twice, and so are those of turns that never ended. */
  take(): Touch[] {
    return listDir(this.state.path(TURNS)).flatMap(({ name }) => {
      const path = this.state.path(TURNS, name);
      const isOld = Date.now() - (statOf(path)?.mtimeMs ?? 0) > LONGEST_TURN_MS;
      const isOwn = name.startsWith(this.prefix) && name.endsWith(".json");
      const touch = isOwn && !isOld ? this.state.read(stored(name)) : {};
      if (isOwn || isOld) rmSync(path, { force: true });
      return isTouch(touch) ? (touch as unknown as Touch) : [];
    });
  }

  private nameFor(path: string): string {
    return `${this.prefix}-${idOf(path)}.json`;
  }
}
