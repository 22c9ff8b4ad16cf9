export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

export interface Decoded {
  /** No BOM; line endings as on disk. */
  text: string;
  encoding: Encoding;
  bom: boolean;
  /** False when encoding `text` again might not give the same bytes. */
  lossless: boolean;
}

const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Null for a binary file. */
export function decode(bytes: Uint8Array): Decoded | null {
  const utf16 = sniffUtf16(bytes);
  if (utf16) return decodeUtf16(bytes, utf16);
  if (bytes.includes(0)) return null;
  const bom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const content = bom ? bytes.subarray(3) : bytes;
  try {
    return { text: strictUtf8.decode(content), encoding: "utf-8", bom, lossless: true };
  } catch {
    // One damaged byte must not turn every accent of a UTF-8 file into two characters.
    const damaged = new TextDecoder().decode(content);
    if (/[^\0-\x7f\ufffd]/.test(damaged)) return { text: damaged, encoding: "utf-8", bom, lossless: false };
    return { text: new TextDecoder("windows-1252").decode(content), encoding: "windows-1252", bom, lossless: false };
  }
}

function sniffUtf16(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (bytes.length < 4 || bytes.length % 2) return null;
  // With no BOM, the ASCII that Markdown starts with shows as every other byte being zero.
  if (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) return "utf-16le";
  if (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]) return "utf-16be";
  return null;
}

function decodeUtf16(bytes: Uint8Array, encoding: Encoding): Decoded | null {
  const whole = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  if (whole.includes("\0")) return null;
  const bom = whole.startsWith("\ufeff");
  const text = bom ? whole.slice(1) : whole;
  return { text, encoding, bom, lossless: sameBytes(encode(text, { encoding, bom }), bytes) };
}

export function encode(text: string, { encoding, bom }: Pick<Decoded, "encoding" | "bom">): Uint8Array {
  const whole = bom ? `\ufeff${text}` : text;
  if (!encoding.startsWith("utf-16")) return new TextEncoder().encode(whole);
  const view = new DataView(new ArrayBuffer(whole.length * 2));
  for (let i = 0; i < whole.length; i++) view.setUint16(i * 2, whole.charCodeAt(i), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  // Several times as fast as `every`.
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export const toLf = (text: string) => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);

/** The 1-based line on which an offset lies. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export const countLines = (text: string) => (text ? lineAt(text, text.length - 1) : 0);

export interface Span {
  start: number;
  end: number;
}

/** Replaces spans that do not overlap, given in any order. */
export function replaceSpans(text: string, edits: (Span & { text: string })[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** For text that the user typed: puts it in place of lines `from` to `to` (1-based). With `to = from - 1` it inserts. */
export function spliceLines(text: string, from: number, to: number, replacement: string[]): string {
  const endsInBreak = text === "" || text.endsWith("\n");
  const lines = text === "" ? [] : (endsInBreak ? text.slice(0, -1) : text).split("\n");
  const result = lines.slice(0, from - 1).concat(replacement, lines.slice(to));
  return result.join("\n") + (endsInBreak && result.length ? "\n" : "");
}
