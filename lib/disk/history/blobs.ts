import { openSync, readFileSync, rmSync } from "node:fs";
import { sep } from "node:path";
import { listDir, sha256, statOf } from "@/lib/disk/files/look";
import type { State } from "@/lib/disk/state/state";
import { type Flush, flushDir, writePrivate } from "@/lib/disk/state/write-durably";
import { UserError } from "@/lib/memory/errors";
import { decode, toLf } from "@/lib/memory/text/text";

const EMPTY_VERSION = sha256("");

/** File contents by SHA-256, kept apart from the records that name them. */
export class Blobs {
  private readonly shelf: string;

  constructor(private readonly state: State) {
    this.shelf = state.path("history", "blobs");
  }

  private pathOf = (version: string) => this.shelf + sep + version.replace(/[^\da-f]/g, "");

  /** A power cut can leave a file that was never flushed empty, and that is no copy. */
  has = (version: string): boolean => {
    const stats = statOf(this.pathOf(version));
    return stats?.isFile() === true && (stats.size > 0 || version === EMPTY_VERSION);
  };

  /** A check that is cheap enough for every file at every look. */
  hasWhole = (version: string, size: number) => statOf(this.pathOf(version))?.size === size;

  isShelfThere = () => statOf(this.shelf) !== undefined;

  sizeOf = (version: string) => statOf(this.pathOf(version))?.size ?? 0;

  /** With `flush`, the copy is checked and on disk when this returns: the original is about to go. */
  put(version: string, bytes: Uint8Array, { flush = true } = {}): void {
    if (flush ? this.find(version) : this.hasWhole(version, bytes.length)) return;
    writePrivate(this.pathOf(version), bytes, { flush });
  }

  /** Stores a checked copy and hands it to `flush`, also one that was there: it may never have been flushed. */
  putInBatch(version: string, bytes: Uint8Array, flush: Flush): void {
    if (!this.find(version)) writePrivate(this.pathOf(version), bytes, { flush: false });
    flush(openSync(this.pathOf(version), "r+"));
  }

  /** Ends a batch: the names of its blobs are on disk too. */
  flushShelf(): void {
    for (const dir of [["history", "blobs"], ["history"], []]) flushDir(this.state.path(...dir));
  }

  /** Every file on the shelf, with any that a crash left half written. A blob's name is its version. */
  list = () =>
    listDir(this.shelf)
      .filter((entry) => entry.isFile())
      .map(({ name }) => ({ name, path: this.shelf + sep + name }));

  remove = (name: string) => rmSync(this.state.path("history", "blobs", name.replace(/[\\/]/g, "")), { force: true });

  /** Null when the blob is gone or damaged. */
  find(version: string): Uint8Array | null {
    const bytes = this.has(version) ? readFileSync(this.pathOf(version)) : null;
    return bytes && sha256(bytes) === version ? bytes : null;
  }

  /** Decoded, with LF endings. Null when it is gone, damaged or no text. */
  text(version: string): string | null {
    const bytes = this.find(version);
    const decoded = bytes && decode(bytes);
    return decoded && toLf(decoded.text);
  }

  get = (version: string): Uint8Array => {
    const bytes = this.find(version);
    if (!bytes)
      throw new UserError("state", `History no longer has this version: ${this.pathOf(version)} is gone or damaged.`);
    return bytes;
  };
}
