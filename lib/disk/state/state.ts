import { readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isAbsent, writeError } from "@/lib/disk/files/fs-errors";
import { isDirectory } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";
import { isInside } from "@/lib/memory/paths";
import { writePrivate } from "./write-durably";

/** The version of the directory's layout, and of every file in it. */
export const STATE_VERSION = 1;
const FORMAT_FILE = "format.json";

/** One JSON file of the state directory, stored as `{ version, data }`. */
export interface StateFile<T> {
  /** Relative to the state directory. */
  name: string;
  /** What a missing or damaged file reads as. */
  empty: T;
  /** For a list or a table: which of its items are sound. The others are left out. */
  keeps?(item: unknown): boolean;
}

/** Our own directory. Deleting it loses no live memory, and a damaged file in it never stops the dashboard. */
export class State {
  /** The home directory that holds ours, if one did at the start. */
  private readonly home: string | undefined;

  constructor(readonly dir: string) {
    const home = homedir();
    this.home = isInside(home, dir) && isDirectory(home) ? home : undefined;
  }

  path = (...parts: string[]) => join(this.dir, ...parts);

  read<T>(file: StateFile<T>): T {
    const stored = this.load(file);
    if (typeof stored !== "object") return structuredClone(file.empty);
    const { data } = stored;
    const { keeps } = file;
    if (!keeps) return data;
    if (Array.isArray(data)) return data.filter(keeps) as T;
    return Object.fromEntries(Object.entries(data as object).filter(([, item]) => keeps(item))) as T;
  }

  /** Without `flush` a power cut may lose it, so that is only for what can be worked out again. */
  write<T>(file: StateFile<T>, data: T, { flush = true } = {}): void {
    this.prepare();
    const path = this.path(file.name);
    try {
      const stored = this.load(file);
      if (stored === "newer") throw this.fromNewerVersion(path);
      if (stored === "damaged") renameSync(path, `${path}.damaged-${Date.now()}`);
      writePrivate(path, JSON.stringify({ version: STATE_VERSION, data }), { flush });
    } catch (error) {
      throw writeError(path, error);
    }
  }

  update<T>(file: StateFile<T>, change: (data: T) => T): void {
    this.write(file, change(this.read(file)));
  }

  remove = ({ name }: StateFile<unknown>) => rmSync(this.path(name), { force: true });

  /** Why nothing can be stored, if that is so. */
  get problem(): string | null {
    return this.load({ name: FORMAT_FILE, empty: {} }) === "newer" ? this.fromNewerVersion(this.dir).message : null;
  }

  /** Call before any write: creates the directory, and refuses one that a newer version wrote. */
  prepare(): void {
    const format = this.load({ name: FORMAT_FILE, empty: {} });
    if (format === "newer") throw this.fromNewerVersion(this.dir);
    // Creating it afresh would put an empty home in the way of the real one.
    if (format === "absent" && this.home && !isDirectory(this.home)) {
      throw new UserError("state", `${this.home} is not there, so nothing is stored until it is back.`);
    }
    try {
      if (typeof format === "string") writePrivate(this.path(FORMAT_FILE), `{"version":${STATE_VERSION},"data":{}}`);
    } catch (error) {
      throw writeError(this.dir, error);
    }
  }

  private load<T>({ name, empty }: StateFile<T>): { data: T } | "absent" | "damaged" | "newer" {
    try {
      const { version, data } = JSON.parse(readFileSync(this.path(name), "utf8"));
      if (version > STATE_VERSION) return "newer";
      const isSameKind = typeof data === typeof empty && Array.isArray(data) === Array.isArray(empty);
      return version === STATE_VERSION && data !== null && isSameKind ? { data } : "damaged";
    } catch (error) {
      return isAbsent(error) ? "absent" : "damaged";
    }
  }

  private fromNewerVersion(path: string): UserError {
    return new UserError(
      "state",
      `${path} was written by a newer memory-dashboard. Update to make changes; looking still works.`,
    );
  }
}
