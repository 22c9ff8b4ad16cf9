import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { listDir } from "@/lib/disk/files/look";

const TRANSCRIPTS = 5;
const CHUNK = 64 * 1024;
const MOST_BYTES = 4 * 1024 * 1024;

/** The working directories at the top of a few transcripts. Lazy, since the first one usually settles it. */
export function* transcriptCwds(slugDir: string): Generator<string> {
  const transcripts = listDir(slugDir).filter((entry) => entry.isFile() && entry.name.endsWith(".jsonl"));
  for (const { name } of transcripts.slice(0, TRANSCRIPTS)) yield* firstCwds(join(slugDir, name));
}

function firstCwds(file: string): string[] {
  let fd: number | undefined;
  try {
    fd = openSync(file, "r");
    const buffer = Buffer.allocUnsafe(CHUNK);
    // Chunks overlap, so that a path on the edge of one is whole in the next.
    for (let at = 0, length = CHUNK; length === CHUNK && at < MOST_BYTES; at += CHUNK - 8192) {
      length = readSync(fd, buffer, 0, CHUNK, at);
      const matches = [...buffer.toString("utf8", 0, length).matchAll(/"cwd": ?("(?:[^"\\\n]|\\.){1,4096}")/g)];
      if (matches.length) return [...new Set(matches.map((match) => JSON.parse(match[1] ?? "") as string))];
    }
  } catch {
    // A transcript is only one source of evidence.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
  return [];
}
