import { sha256 } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";
import { formatBytes, LIMITS } from "@/lib/memory/limits";
import { groupBy } from "@/lib/memory/util/group-by";
import { type BackupEntry, damaged, quoted } from "./read-zip";

export function readWithin({ name, size, read }: BackupEntry, limit: number): Buffer {
  if (size <= limit) return read();
  throw new UserError("too-large", `${quoted(name)} expands to more than the limit of ${formatBytes(limit)}`);
}

/** A disk that the backup was unpacked on may have taken accents apart, or joined names that differ in case. */
const keyOf = (name: string) => name.normalize("NFC").toLowerCase();

/** Archivers rewrite a name outside ASCII in some code page, and one that Windows forbids as they see fit. */
const mayBeRewritten = (name: string) =>
  /[^ -~]|[:*?"<>|]|[. ](?:\/|$)|\/(?:con|prn|aux|nul|com\d|lpt\d)\b/i.test(name);

/** Finds the bytes for each file that a manifest lists. An entry is given out once, and only if its hash is right. */
export class EntryFinder {
  private readonly left: Set<BackupEntry>;
  private readonly byName: Map<string, BackupEntry[]>;
  private readonly contents = new Map<BackupEntry, { bytes: Buffer; hash: string }>();
  private byHash: Map<string, BackupEntry[]> | undefined;

  constructor(entries: BackupEntry[]) {
    this.left = new Set(entries);
    this.byName = groupBy(entries, ({ name }) => keyOf(name));
  }

  /** Null when nothing has that name. */
  takeByName(name: string, hash: string): Buffer | null {
    const named = (this.byName.get(keyOf(name)) ?? []).filter((entry) => this.left.has(entry));
    if (!named.length) return null;
    const entry = named.find((candidate) => this.contentOf(candidate).hash === hash);
    if (!entry) throw damaged(`${quoted(name)} does not match its hash in the manifest`);
    return this.take(entry);
  }

  /** No zip says which code page its names are in, so the content has to tell which entry this file became. */
  takeRenamed(name: string, hash: string): Buffer {
    const entry = mayBeRewritten(name) && this.leftByHash().get(hash)?.pop();
    if (!entry) throw damaged(`${quoted(name)} is missing, or listed twice`);
    return this.take(entry);
  }

  namesLeft = () => [...this.left].map(({ name }) => name);

  private leftByHash(): Map<string, BackupEntry[]> {
    this.byHash ??= groupBy(
      [...this.left].filter(({ size }) => size <= LIMITS.fileBytes),
      (entry) => this.contentOf(entry).hash,
    );
    return this.byHash;
  }

  private take(entry: BackupEntry): Buffer {
    this.left.delete(entry);
    return this.contentOf(entry).bytes;
  }

  private contentOf(entry: BackupEntry): { bytes: Buffer; hash: string } {
    const known = this.contents.get(entry);
    if (known) return known;
    const bytes = readWithin(entry, LIMITS.fileBytes);
    const content = { bytes, hash: sha256(bytes) };
    this.contents.set(entry, content);
    return content;
  }
}
