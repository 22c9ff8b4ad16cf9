/** A file's text before and after one change. Null: it did not exist. */
export interface TextChange {
  before: string | null;
  after: string | null;
}

/** The client stamps every note it writes, so those lines say nothing. */
const STAMP = /^(?:modified|originSessionId|node_type):|^metadata:$/;

const linesOf = (text: string | null) =>
  new Set((text ?? "").split("\n").flatMap((line) => (line.trim() && !STAMP.test(line.trim()) ? line.trim() : [])));

/**
 * Whether a later write takes back the user's edit: what they deleted is there again or, if they only added, what
 * they added is gone. Rewording what they wrote is not a reversal.
 */
export function reverses(write: TextChange, edit: TextChange): boolean {
  if (edit.after === null) return write.before === null && write.after !== null;
  const old = linesOf(edit.before);
  const mine = linesOf(edit.after);
  const found = linesOf(write.before);
  const left = linesOf(write.after);
  const removed = [...old].filter((line) => !mine.has(line));
  if (removed.length) return removed.every((line) => left.has(line) && !found.has(line));
  const added = [...mine].filter((line) => !old.has(line));
  return added.length > 0 && added.every((line) => found.has(line) && !left.has(line));
}
