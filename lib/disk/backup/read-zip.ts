// fflate writes our zips, but its reader shows neither links nor checksums and keeps inflating past a declared size.
import { crc32, inflateRawSync } from "node:zlib";
import { UserError } from "@/lib/memory/errors";
import { formatBytes } from "@/lib/memory/limits";
import { plural, shorten } from "@/lib/memory/words";
import { escapeIn } from "./entry-name";
import { BACKUP_LIMITS } from "./limits";

const END_SIGNATURE = Buffer.from("PK\x05\x06", "latin1");
const [DIRECTORY_SIGNATURE, LOCAL_SIGNATURE] = [0x02014b50, 0x04034b50];
const [END_LENGTH, DIRECTORY_LENGTH, LOCAL_LENGTH] = [22, 46, 30];
const [STORED, DEFLATED] = [0, 8];
const [TYPE_MASK, TYPE_FILE, TYPE_DIRECTORY, TYPE_LINK] = [0o170000, 0o100000, 0o040000, 0o120000];

export interface ZipEntry {
  size: number;
  /** Expands the entry, never past its declared size, and verifies its checksum. */
  read(): Buffer;
}

export const damaged = (why: string) => new UserError("unreadable", `it is damaged: ${why}`);
export const quoted = (name: string) => `"${shorten(name, 200)}"`;

/** The files of a zip by name, with nothing expanded yet. An error's message is a clause that follows the zip's name. */
export function readZip(zip: Buffer): Map<string, ZipEntry> {
  const end = zip.length < END_LENGTH ? -1 : zip.lastIndexOf(END_SIGNATURE, zip.length - END_LENGTH);
  if (end === -1) {
    throw zip.toString("latin1", 0, 2) === "PK"
      ? damaged("its end is missing")
      : new UserError("unreadable", zip.length ? "it is not a zip file" : "it is empty");
  }
  const count = zip.readUInt16LE(end + 10);
  if (count > BACKUP_LIMITS.entries) {
    throw new UserError("too-large", `it holds more than the limit of ${plural(BACKUP_LIMITS.entries, "file")}`);
  }

  const entries = new Map<string, ZipEntry>();
  let [at, expanded, packed] = [zip.readUInt32LE(end + 16), 0, 0];
  for (let i = 0; i < count; i++) {
    if (at + DIRECTORY_LENGTH > end || zip.readUInt32LE(at) !== DIRECTORY_SIGNATURE) {
      throw damaged("its list of files cannot be read");
    }
    const header = zip.subarray(at, at + DIRECTORY_LENGTH);
    const nameEnd = at + DIRECTORY_LENGTH + header.readUInt16LE(28);
    const name = zip.toString("utf8", at + DIRECTORY_LENGTH, nameEnd);
    at = nameEnd + header.readUInt16LE(30) + header.readUInt16LE(32);
    refuseIfUnsafe(name, header);
    if (name.endsWith("/")) continue;
    if (entries.has(name)) throw damaged(`it holds ${quoted(name)} twice`);

    const size = header.readUInt32LE(24);
    expanded += size;
    packed += header.readUInt32LE(20);
    if (expanded > BACKUP_LIMITS.bytes) {
      throw new UserError("too-large", `it expands to more than the limit of ${formatBytes(BACKUP_LIMITS.bytes)}`);
    }
    if (packed > zip.length) throw damaged("its files overlap");
    entries.set(name, { size, read: () => expand(zip, name, header) });
  }
  return entries;
}

function refuseIfUnsafe(name: string, header: Buffer): void {
  const refuse = (why: string) => new UserError("forbidden", `its entry ${quoted(name)} ${why}`);
  const why = escapeIn(name.replace(/\/$/, ""));
  if (why) throw refuse(why);
  const type = header.readUInt16LE(40) & TYPE_MASK;
  if (type === TYPE_LINK) throw refuse("is a link");
  if (type && type !== TYPE_FILE && type !== TYPE_DIRECTORY) throw refuse("is a device or a pipe, not a file");
  if (header.readUInt16LE(8) & 1) throw refuse("is encrypted");
}

function expand(zip: Buffer, name: string, header: Buffer): Buffer {
  const [method, size, local] = [header.readUInt16LE(10), header.readUInt32LE(24), header.readUInt32LE(42)];
  if (method !== STORED && method !== DEFLATED) throw damaged(`${quoted(name)} is compressed in an unknown way`);
  if (local + LOCAL_LENGTH > zip.length || zip.readUInt32LE(local) !== LOCAL_SIGNATURE) {
    throw damaged(`${quoted(name)} is not where its list says`);
  }
  const start = local + LOCAL_LENGTH + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
  let bytes = zip.subarray(start, start + header.readUInt32LE(20));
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
