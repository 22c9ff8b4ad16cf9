import { readSync } from "node:fs";

/** A longer line is skipped unread: it holds an image or a build log, not a note. */
export const LINE_LIMIT = 8 * 1024 * 1024;
const READ_SIZE = 256 * 1024;
const LONGEST_VALUE = 1500;
const NEWLINE = 10;
const QUOTE = 34;
const BACKSLASH = 92;

let shared: Buffer | undefined;

export interface LineRun {
  /** Where the first line not handed out starts. */
  offset: number;
  huge: number;
  /** The last line, when the file ends without a line break. Valid until the next read. */
  tail: Buffer | null;
  ended: boolean;
}

/**
 * Hands out whole lines from `from` on, in blocks that end with a line break, and stops at the first break past `until`.
 * One buffer serves every call, so `visit` must not keep a block or read lines itself.
 */
export function readLines(
  fd: number,
  from: number,
  until: number,
  visit: (block: Buffer, offset: number) => void,
): LineRun {
  shared ??= Buffer.allocUnsafeSlow(LINE_LIMIT + READ_SIZE);
  const buffer = shared;
  let offset = from;
  let position = from;
  let held = 0;
  let huge = 0;
  let isSkipping = false;
  while (offset < until) {
    const fresh = buffer.subarray(held, held + readSync(fd, buffer, held, READ_SIZE, position));
    if (!fresh.length) return { offset, huge, tail: held ? buffer.subarray(0, held) : null, ended: true };
    position += fresh.length;
    const lastBreak = fresh.lastIndexOf(NEWLINE);
    if (lastBreak === -1) {
      isSkipping ||= held + fresh.length > LINE_LIMIT;
      held = isSkipping ? 0 : held + fresh.length;
      continue;
    }
    const start = isSkipping ? fresh.indexOf(NEWLINE) + 1 : 0;
    const end = held + lastBreak + 1;
    const filled = held + fresh.length;
    visit(buffer.subarray(start, end), position - filled + start);
    huge += Number(isSkipping);
    buffer.copyWithin(0, end, filled);
    held = filled - end;
    isSkipping = false;
    offset = position - held;
  }
  return { offset, huge, tail: null, ended: false };
}

/** Calls `visit` with the bounds of each line of a block, line break left out. */
export function eachLine(block: Buffer, visit: (start: number, end: number) => void): void {
  for (let start = 0; start < block.length; ) {
    const found = block.indexOf(NEWLINE, start);
    const end = found === -1 ? block.length : found;
    visit(start, end);
    start = end + 1;
  }
}

/** Finds the string values of one snake_case JSON key in a block's bytes, without parsing. Ask for lines in order. */
export function valueFinder(block: Buffer, key: string) {
  // Inside a JSON string the closing quote would be escaped, so this matches real keys only.
  // A short needle that starts with a rare byte is found several times faster than the whole key.
  const lead = `"${key.slice(0, key.lastIndexOf("_"))}`;
  const needle = Buffer.from(`${key.slice(lead.length - 1)}"`);
  let next = -1;
  return (start: number, end: number): string[] => {
    const values: string[] = [];
    for (let from = start; ; from = next + needle.length) {
      if (next < from) next = block.indexOf(needle, from);
      if (next === -1) next = block.length;
      if (next >= end) return values;
      if (!standsAt(block, next - lead.length, lead)) continue;
      const at = next + needle.length;
      const value = stringAfterKey(block, at, Math.min(end, at + LONGEST_VALUE));
      if (typeof value === "string") values.push(value);
    }
  };
}

function standsAt(block: Buffer, at: number, ascii: string): boolean {
  for (let i = 0; i < ascii.length; i++) if (block[at + i] !== ascii.charCodeAt(i)) return false;
  return true;
}

function stringAfterKey(block: Buffer, at: number, end: number): unknown {
  // As the client writes it, and with no escape in it, the value needs no parsing.
  if (standsAt(block, at, ':"')) {
    let close = at + 2;
    while (close < end && block[close] !== QUOTE && block[close] !== BACKSLASH) close++;
    if (close < end && block[close] === QUOTE) return block.toString("utf8", at + 2, close);
  }
  const quoted = /^\s*:\s*("(?:[^"\\]|\\.)*")/.exec(block.toString("utf8", at, end))?.[1];
  return quoted && parseJson(quoted);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
