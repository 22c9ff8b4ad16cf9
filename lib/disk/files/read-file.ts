import { closeSync, constants, openSync, readlinkSync, readSync, type Stats, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { FileContent } from "@/lib/changes/plan";
import { reach } from "@/lib/disk/system/mounts";
import { ignoresCase } from "@/lib/disk/system/system";
import { UserError } from "@/lib/memory/errors";
import { formatBytes, LIMITS } from "@/lib/memory/limits";
import { INDEX_NAME, type TextFile } from "@/lib/memory/model";
import { decode, toLf } from "@/lib/memory/text/text";
import { causeOf, errnoOf, isAbsent } from "./fs-errors";
import { lstatOf, realPath, sha256, statOf, statOrThrow } from "./look";

/** Reads a regular file within the limit; throws the cause otherwise. */
export function readBytes(file: string, stats: Stats, limit = LIMITS.fileBytes, into?: Buffer): Buffer {
  if (stats.isDirectory()) throw new Error("it is a directory");
  if (!stats.isFile())
    throw new Error(`it is ${stats.isFIFO() ? "a named pipe (FIFO)" : "a device or socket"}, not a file`);
  if (stats.size > limit) throw new Error(`it is ${formatBytes(stats.size)}, over the limit of ${formatBytes(limit)}`);
  // Non-blocking, in case a pipe took the file's place since the stat.
  const fd = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    let bytes = into && into.length > stats.size ? into : Buffer.allocUnsafe(stats.size + 1);
    let length = 0;
    for (;;) {
      length += readSync(fd, bytes, length, bytes.length - length, null);
      if (length < bytes.length) return bytes.subarray(0, length);
      if (length > limit) throw new Error(`it is over the limit of ${formatBytes(limit)}`);
      bytes = Buffer.concat([bytes], length * 2 + 4096);
    }
  } finally {
    closeSync(fd);
  }
}

/** The model keeps text, not bytes, so one buffer serves every read for it. */
const SCRATCH = Buffer.allocUnsafeSlow(128 * 1024);

const signatureOf = (stats: Stats) => `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;

function unreadFile(file: string, problem: string, stats = lstatOf(file)): TextFile {
  const size = stats?.size ?? 0;
  const mtimeMs = stats?.mtimeMs ?? 0;
  const signature = `${stats && signatureOf(stats)}:${problem}`;
  return {
    file,
    realFile: file,
    text: "",
    version: "",
    size,
    mtimeMs,
    signature,
    encoding: "utf-8",
    crlf: false,
    problem,
  };
}

export const untrustedFile = (file: string, target: string): TextFile => ({
  ...unreadFile(file, `Not read: a repository points to ${target}, and you have not trusted that.`),
  untrustedTarget: target,
});

/**
 * Never throws: a file that cannot be read comes back with its `problem`, and one that is not there as null.
 * Gives `previous` itself when the file has not changed, and otherwise what `build` makes of it.
 * `build` must not keep the bytes.
 */
export function readTextFile<T extends TextFile>(
  file: string,
  realFile: string,
  previous: T | null | undefined,
  build: (source: TextFile, bytes: Buffer) => T,
): T | null {
  let stats: Stats | undefined;
  try {
    stats = statOrThrow(file);
    if (!stats) {
      if (!lstatOf(file)) return null;
      throw new Error("it is a link to a file that does not exist");
    }
    const signature = signatureOf(stats);
    if (previous?.signature === signature) return previous;
    const bytes = readBytes(file, stats, LIMITS.fileBytes, SCRATCH);
    const decoded = decode(bytes);
    if (!decoded) throw new Error("it is a binary file, not text");
    const { text, encoding } = decoded;
    const version = sha256(bytes);
    const size = bytes.length;
    const crlf = text.includes("\r\n");
    const { mtimeMs } = stats;
    return build(
      { file, realFile, text: toLf(text), version, size, mtimeMs, signature, encoding, crlf, problem: null },
      bytes,
    );
  } catch (error) {
    if (isAbsent(error)) return null;
    const source = unreadFile(file, `Could not be read: ${causeOf(error)}.`, stats);
    return previous?.signature === source.signature ? previous : build(source, Buffer.alloc(0));
  }
}

/** A file for planning and applying: exact bytes, null when absent, a `UserError` when it cannot be read. */
export function readContent(file: string): FileContent | null {
  const own = lstatOf(file);
  try {
    reach(file);
    const link = own?.isSymbolicLink() ? resolve(realPath(dirname(file)), readlinkSync(file)) : undefined;
    const target = link ? statOf(file) : (own ?? statSync(file));
    if (link && !target?.isFile()) {
      const bytes = Buffer.alloc(0);
      return { bytes, version: sha256(bytes), mtimeMs: own?.mtimeMs ?? 0, mode: 0o777, link };
    }
    if (!target || (!link && isOtherSpelling(file))) return null;
    const bytes = readBytes(file, target);
    return { bytes, version: sha256(bytes), mtimeMs: target.mtimeMs, mode: target.mode & 0o7777, link };
  } catch (error) {
    if (isAbsent(error) || errnoOf(error) === "ENAMETOOLONG") return null;
    throw new UserError("unreadable", `Could not read ${file}: ${causeOf(error)}.`);
  }
}

/** Where case is ignored, `A.md` opens `a.md`, yet a plan must see two names. Only the index is one in any case. */
function isOtherSpelling(file: string): boolean {
  const name = basename(file);
  return ignoresCase() && name !== INDEX_NAME && basename(realPath(file)).normalize() !== name.normalize();
}
