// What only the end of a turn can judge: a note and its entry arrive in two writes.
import type { Finding } from "@/lib/audit/finding";
import { deadLink } from "@/lib/audit/rules/dead-link";
import { secret } from "@/lib/audit/rules/secret";
import { unindexedNote } from "@/lib/audit/rules/unindexed-note";
import { check, type FolderInView, withText } from "./one-folder";

const LINKS = [deadLink, unindexedNote];
/** What a command writes is not known until it has run, so a secret may have got through. */
const AFTER_A_COMMAND = [secret, ...LINKS];

/** What a conversation did to a folder in one turn. */
export interface Turn {
  /** Each file that it wrote, and its text before the first write. */
  originals: { file: string; text: string | null }[];
  /** From `baselineOf`, before its first shell command there. */
  baseline: string[] | null;
}

const idsOf = (findings: Finding[]) => findings.map(({ id }) => id);

export const baselineOf = async (view: FolderInView) => idsOf(await check(AFTER_A_COMMAND, view));

/** The faults that are there now, and would not be but for this turn. */
export async function looseEnds(now: FolderInView, { originals, baseline }: Turn): Promise<Finding[]> {
  const open = (await check(baseline ? AFTER_A_COMMAND : LINKS, now)).filter(({ severity }) => severity !== "info");
  if (!open.length) return [];
  // Only its own writes are taken back, so what another conversation did meanwhile is on both sides.
  const undone = originals.reduce((view, { file, text }) => withText(view, file, text), now);
  const known = new Set(idsOf(originals.length ? await check(LINKS, undone) : open));
  const isByWrite = ({ id, rule }: Finding) => rule !== secret.id && !known.has(id);
  return open.filter((finding) => isByWrite(finding) || (baseline && !baseline.includes(finding.id)));
}
