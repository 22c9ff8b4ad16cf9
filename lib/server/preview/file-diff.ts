import { findSecrets, valuesOf } from "@/lib/audit/secrets/secrets";
import { decode, toLf } from "@/lib/memory/text/text";
import { type Hunk, hunksOf } from "./hunks";

const MOST_LINES = 2000;

export interface FileDiff {
  file: string;
  action: "create" | "edit" | "delete" | "move";
  movedTo?: string;
  hunks: Hunk[];
  /** The secrets in either version, which a page hides until they are revealed. */
  secrets?: string[];
  /** Why there are no hunks, or not all of them. */
  remark?: string;
}

/** Null stands for a file that does not exist. */
export async function diffFile(file: string, before: Uint8Array | null, after: Uint8Array | null): Promise<FileDiff> {
  const action = !before ? "create" : after ? "edit" : "delete";
  const [old, next] = [before, after].map((bytes) => (bytes ? decode(bytes)?.text : ""));
  if (old === undefined || next === undefined) return { file, action, hunks: [], remark: "A binary file." };
  const all = hunksOf(toLf(old), toLf(next));
  if (!all) return { file, action, hunks: [], remark: "The versions differ too much to compare line by line." };

  const secrets = valuesOf([...(await findSecrets(toLf(old))), ...(await findSecrets(toLf(next)))]);
  let room = MOST_LINES;
  const hunks = all.flatMap(({ oldStart, newStart, lines }) => {
    const shown = lines.slice(0, Math.max(0, room));
    room -= lines.length;
    return shown.length ? [{ oldStart, newStart, lines: shown }] : [];
  });
  if (room < 0) return { file, action, hunks, secrets, remark: `${-room} more lines are not shown.` };
  return {
    file,
    action,
    hunks,
    secrets,
    remark: hunks.length || action !== "edit" ? undefined : "The text stays the same.",
  };
}
