const MASK = "••••••••";
const FRAGMENT = 8;

/** Hides these values, and pieces of them: an excerpt may begin or end in the middle of one. */
export function maskerOf(values: string[]): (text: string) => string {
  if (!values.length) return (text) => text;
  const pieces = new Set<string>();
  for (const value of values) {
    for (let at = 0; at === 0 || at + FRAGMENT <= value.length; at++) pieces.add(value.slice(at, at + FRAGMENT));
  }
  const lengths = [...new Set([...pieces].map((piece) => piece.length))];
  return (text) => maskPieces(text, pieces, lengths);
}

function maskPieces(text: string, pieces: Set<string>, lengths: number[]): string {
  let masked = "";
  let hiddenUntil = -1;
  for (let at = 0; at < text.length; at++) {
    const length = lengths.find((size) => pieces.has(text.slice(at, at + size)));
    if (length && at > hiddenUntil) masked += MASK;
    if (length) hiddenUntil = Math.max(hiddenUntil, at + length);
    // Line breaks stay, so that line numbers hold.
    if (at >= hiddenUntil || text[at] === "\n") masked += text[at];
  }
  return masked;
}
