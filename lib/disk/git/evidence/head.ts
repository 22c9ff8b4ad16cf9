import { join } from "node:path";
import { lstatOf } from "@/lib/disk/files/look";
import { runGit } from "@/lib/disk/git/run";
import { commonDirOf, gitDirOf, readSmall } from "@/lib/disk/repository";

export interface Head {
  commit: string;
  isShallow: boolean;
}

const COMMIT_ID = /^[\da-f]{40,64}$/;
const MOST_REF_BYTES = 16_000_000;

async function commitOf(checkout: string, commonDir: string): Promise<string | undefined> {
  if (lstatOf(join(commonDir, "reftable"))) {
    return (await runGit(checkout, ["rev-parse", "--quiet", "--verify", "HEAD"])).output.toString();
  }
  const head = readSmall(join(gitDirOf(checkout), "HEAD"))?.toString();
  const ref = /^ref: (refs\/.+)/.exec(head ?? "")?.[1];
  if (!ref) return head;
  const loose = readSmall(join(commonDir, ref));
  if (loose) return loose.toString();
  const packed = readSmall(join(commonDir, "packed-refs"), MOST_REF_BYTES)?.toString().split("\n");
  return packed?.find((line) => line.endsWith(` ${ref}`))?.split(" ")[0];
}

/** Null when there is no commit. Read from git's files where it can be, so that evidence already stored starts no process. */
export async function headOf(checkout: string): Promise<Head | null> {
  const commonDir = commonDirOf(checkout);
  const commit = (await commitOf(checkout, commonDir))?.trim() ?? "";
  return COMMIT_ID.test(commit) ? { commit, isShallow: lstatOf(join(commonDir, "shallow")) !== undefined } : null;
}
