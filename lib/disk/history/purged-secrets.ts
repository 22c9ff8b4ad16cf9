import { randomBytes } from "node:crypto";
import { sha256 } from "@/lib/disk/files/look";
import type { State, StateFile } from "@/lib/disk/state/state";
import { decode, toLf } from "@/lib/memory/text/text";

/** Enough to recognise a secret in a text. The 16-bit fingerprint only picks the places worth hashing. */
interface Trace {
  length: number;
  fingerprint: number;
  salt: string;
  hash: string;
}

const TRACES: StateFile<Trace[]> = { name: "history/purged.json", empty: [] };
const BASE = 16_777_619;

/** Calls `visit` with the fingerprint of each run of `length` characters, until it answers true. */
function someWindow(text: string, length: number, visit: (fingerprint: number, start: number) => boolean): boolean {
  let sum = 0;
  let weight = 1;
  for (let i = 0; i < text.length; i++) {
    sum = (Math.imul(sum, BASE) + text.charCodeAt(i)) | 0;
    if (i < length) weight = Math.imul(weight, BASE);
    else sum = (sum - Math.imul(weight, text.charCodeAt(i - length))) | 0;
    if (i >= length - 1 && visit(sum & 0xffff, i - length + 1)) return true;
  }
  return false;
}

const holds = (text: string, { length, fingerprint, salt, hash }: Trace) =>
  someWindow(
    text,
    length,
    (found, start) => found === fingerprint && sha256(salt + text.slice(start, start + length)) === hash,
  );

/** Text in any encoding we read, with LF endings. A binary file is taken byte by byte. */
export const searchableText = (content: string | Uint8Array) =>
  toLf(typeof content === "string" ? content : (decode(content)?.text ?? Buffer.from(content).toString("latin1")));

export const hasPurgedSecrets = (state: State) => state.read(TRACES).length > 0;

/** A test for whether a text, or a file's bytes, holds a secret that was purged up to now. */
export function purgedSecretTest(state: State): (content: string | Uint8Array) => boolean {
  const traces = state.read(TRACES).filter((trace) => trace?.length > 0);
  return (content) => {
    const text = traces.length ? searchableText(content) : "";
    return traces.some((trace) => holds(text, trace));
  };
}

export function rememberPurged(state: State, secret: string): void {
  if (purgedSecretTest(state)(secret)) return;
  const salt = randomBytes(16).toString("hex");
  someWindow(secret, secret.length, (fingerprint) => {
    const trace = { length: secret.length, fingerprint, salt, hash: sha256(salt + secret) };
    state.update(TRACES, (traces) => [...traces, trace]);
    return true;
  });
}
