// What git keeps beside a checkout, read with no process started.
import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import { lstatOf } from "@/lib/disk/files/look";

/** As `checkoutRoot`, for many paths at once: a parent that they share is looked at only once. */
export function checkoutFinder(): (dir: string) => string | null {
  const known = new Map<string, string | null>();
  return function find(dir: string): string | null {
    if (!known.has(dir)) {
      const parent = dirname(dir);
      known.set(dir, lstatOf(join(dir, ".git")) ? dir : parent === dir ? null : find(parent));
    }
    return known.get(dir) ?? null;
  };
}

const SHA1_LENGTH = 40;

/** Whether git's id for a file's content stands for these bytes. Git may have put CRLF in them when it wrote the file. */
export function isBlob(id: string, bytes: Uint8Array): boolean {
  const idOf = (content: Uint8Array) =>
    createHash(id.length === SHA1_LENGTH ? "sha1" : "sha256")
      .update(`blob ${content.length}\0`)
      .update(content)
      .digest("hex");
  if (idOf(bytes) === id) return true;
  return idOf(Buffer.from(Buffer.from(bytes).toString("latin1").replaceAll("\r\n", "\n"), "latin1")) === id;
}

/** One file that a commit changed. Null is a file that was not there. */
export interface BlobChange {
  /** Absolute. */
  file: string;
  from: string | null;
  to: string | null;
}

const blobOrNull = (id = "") => (/[^0]/.test(id) ? id : null);

/** Reads git's `--raw -z` output: each commit's heading, then pairs such as `:100644 100644 FROM TO M` and `a.md`. */
export function* readRawDiff(checkout: string, output: Buffer): Generator<string | BlobChange> {
  const fields = output.toString().split("\0");
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at]?.trim() ?? "";
    if (field.startsWith(":")) {
      const words = field.split(" ");
      yield { file: join(checkout, fields[++at] ?? ""), from: blobOrNull(words.at(-3)), to: blobOrNull(words.at(-2)) };
    } else if (field) yield field;
  }
}
