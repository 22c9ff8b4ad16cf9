// fflate writes our zips, but its reader shows neither links nor checksums and keeps inflating past a declared size.
import { crc32, inflateRawSync } from "node:zlib";
import { UserError } from "@/lib/memory/errors";
import { formatBytes } from "@/lib/memory/limits";
import { plural, shorten } from "@/lib/memory/text/words";
import { BACKUP_LIMITS } from "./limits";

const END_SIGNATURE = Buffer.from("PK\x05\x06", "latin1");
const DIRECTORY_SIGNATURE = 0x02014b50;
const LOCAL_SIGNATURE = 0x04034b50;
const END_LENGTH = 22;
const DIRECTORY_LENGTH = 46;
const LOCAL_LENGTH = 30;
const STORED = 0;
const DEFLATED = 8;
const TYPE_MASK = 0o170000;
const TYPE_FILE = 0o100000;
const TYPE_DIRECTORY = 0o040000;
const TYPE_LINK = 0o120000;

const ZIP64 = { locator: 0x07064b50, locatorLength: 20, end: 0x06064b50, endLength: 56, field: 1, mark: 0xffffffff };

/** A file of a backup, in a zip or unpacked. Its name only serves to find it: the manifest says where it belongs. */
export interface BackupEntry {
  /** With `/` between its parts. */
  name: string;
  size: number;
  /** Expands the entry, never past its declared size, and verifies its checksum. */
  read(): Buffer;
}

interface Extent {
  size: number;
  packedSize: number;
  /** Where its local header is. */
  offset: number;
}

export const damaged = (why: string) => new UserError("unreadable", `it is damaged: ${why}`);
export const quoted = (name: string) => `"${shorten(name, 200)}"`;

export const tooManyEntries = () =>
  new UserError("too-large", `it holds more than the limit of ${plural(BACKUP_LIMITS.entries, "file")}`);
export const tooManyBytes = () =>
  new UserError("too-large", `it expands to more than the limit of ${formatBytes(BACKUP_LIMITS.bytes)}`);

/** The files of a zip, with nothing expanded yet. An error's message is a clause that follows the zip's name. */
export function readZip(zip: Buffer): BackupEntry[] {
  const end = zip.length < END_LENGTH ? -1 : zip.lastIndexOf(END_SIGNATURE, zip.length - END_LENGTH);
  if (end === -1) {
    throw zip.toString("latin1", 0, 2) === "PK"
      ? damaged("its end is missing")
      : new UserError("unreadable", zip.length ? "it is not a zip file" : "it is empty");
  }
  const { count, start } = directoryOf(zip, end);
  if (count > BACKUP_LIMITS.entries) throw tooManyEntries();

  const entries: BackupEntry[] = [];
  let at = start;
  let expanded = 0;
  let packed = 0;
  for (let i = 0; i < count; i++) {
    if (at + DIRECTORY_LENGTH > end || zip.readUInt32LE(at) !== DIRECTORY_SIGNATURE) {
      throw damaged("its list of files cannot be read");
    }
    const header = zip.subarray(at, at + DIRECTORY_LENGTH);
    const nameEnd = at + DIRECTORY_LENGTH + header.readUInt16LE(28);
    const extraEnd = nameEnd + header.readUInt16LE(30);
    // Some Windows archivers put backslashes between the parts of a name, and tar puts "./" before them.
    const written = zip.toString("utf8", at + DIRECTORY_LENGTH, nameEnd).replaceAll("\\", "/");
    const name = written.replace(/(?<=^|\/)\.\/+/g, "");
    at = extraEnd + header.readUInt16LE(32);
    if (written.endsWith("/")) continue;
    refuseIfUnsafe(name, header);

    const extent = extentOf(header, zip.subarray(nameEnd, extraEnd));
    expanded += extent.size;
    packed += extent.packedSize;
    if (expanded > BACKUP_LIMITS.bytes) throw tooManyBytes();
    if (packed > zip.length) throw damaged("its files overlap");
    entries.push({ name, size: extent.size, read: () => expand(zip, name, header, extent) });
  }
  return entries;
}

/** How many entries the zip's list has, and where it starts. Some archivers use ZIP64 however small the zip is. */
function directoryOf(zip: Buffer, end: number): { count: number; start: number } {
  const locator = end - ZIP64.locatorLength;
  if (locator < 0 || zip.readUInt32LE(locator) !== ZIP64.locator) {
    return { count: zip.readUInt16LE(end + 10), start: zip.readUInt32LE(end + 16) };
  }
  const end64 = Number(zip.readBigUInt64LE(locator + 8));
  if (end64 + ZIP64.endLength > locator || zip.readUInt32LE(end64) !== ZIP64.end) {
    throw damaged("its list of files cannot be read");
  }
  return { count: Number(zip.readBigUInt64LE(end64 + 32)), start: Number(zip.readBigUInt64LE(end64 + 48)) };
}

/** In ZIP64, a number that the header only marks is in an extra field, in this order. */
function extentOf(header: Buffer, extra: Buffer): Extent {
  let at = 0;
  while (at + 4 <= extra.length && extra.readUInt16LE(at) !== ZIP64.field) at += 4 + extra.readUInt16LE(at + 2);
  at += 4;
  const numberAt = (position: number) => {
    const value = header.readUInt32LE(position);
    if (value !== ZIP64.mark || at + 8 > extra.length) return value;
    at += 8;
    return Number(extra.readBigUInt64LE(at - 8));
  };
  return { size: numberAt(24), packedSize: numberAt(20), offset: numberAt(42) };
}

function refuseIfUnsafe(name: string, header: Buffer): void {
  const refuse = (why: string) => new UserError("forbidden", `its entry ${quoted(name)} ${why}`);
  if (/^(?:\/|[a-z]:\/)/i.test(name)) throw refuse("is an absolute path");
  if (name.split("/").some((part) => /^\.\.[. ]*$/.test(part))) throw refuse("leads out of its folder");
  const type = header.readUInt16LE(40) & TYPE_MASK;
  if (type === TYPE_LINK) throw refuse("is a link");
  if (type && type !== TYPE_FILE && type !== TYPE_DIRECTORY) throw refuse("is a device or a pipe, not a file");
  if (header.readUInt16LE(8) & 1) throw refuse("is encrypted");
}

function expand(zip: Buffer, name: string, header: Buffer, { size, packedSize, offset: local }: Extent): Buffer {
  const method = header.readUInt16LE(10);
  if (method !== STORED && method !== DEFLATED) throw damaged(`${quoted(name)} is compressed in an unknown way`);
  if (local + LOCAL_LENGTH > zip.length || zip.readUInt32LE(local) !== LOCAL_SIGNATURE) {
    throw damaged(`${quoted(name)} is not where its list says`);
  }
  const start = local + LOCAL_LENGTH + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
  let bytes = zip.subarray(start, start + packedSize);
  try {
    const limits = { maxOutputLength: size + 1, chunkSize: Math.max(64, size + 1) };
    if (method === DEFLATED) bytes = inflateRawSync(bytes, limits);
  } catch {
    throw damaged(`${quoted(name)} does not expand to its stated size`);
  }
  if (bytes.length !== size || crc32(bytes) !== header.readUInt32LE(16)) {
    throw damaged(`${quoted(name)} fails its checksum`);
  }
  return bytes;
}
