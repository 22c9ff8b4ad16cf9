import { isKnown, type KnownState, type RecordedState } from "@/lib/changes/plan";
import { sha256 } from "@/lib/disk/files/look";
import type { History } from "@/lib/disk/history/history";
import { readNoteFields } from "@/lib/memory/note/note";
import { decode, toLf } from "@/lib/memory/text/text";
import type { Written } from "./calls";

/** A file's clock can lag the transcript's by a tick. */
const TICK_MS = 15;
const USUAL_MODE = 0o666 & ~process.umask();

/** A version that was really on disk: we saw it there, or the client found it there before its next write. */
interface Witness {
  text: string;
  state(): RecordedState;
  /** When it was written, by its mtime or by the client's stamp. */
  times(): number[];
}

export type Keep = ReturnType<History["keeper"]>;

const stampOf = (text: string) => readNoteFields(toLf(text), 0, 0).modifiedMs;

/** Works out the exact bytes around each of one file's writes, given in order, or says "unknown". */
export function versionFinder(history: History, keep: Keep, writes: Written[], sighted: RecordedState[]) {
  const states = [...new Map(sighted.filter(isKnown).map((state) => [state.version, state])).values()];
  const onDisk = states.flatMap((state): Witness[] => {
    const bytes = history.blobs.find(state.version);
    const text = bytes && decode(bytes)?.text;
    return typeof text === "string" ? [{ text, state: () => state, times: () => [state.mtimeMs, stampOf(text)] }] : [];
  });
  const stored = (text: string, mtimeMs: number): KnownState | "purged" => {
    const bytes = Buffer.from(text);
    const version = sha256(bytes);
    const seen = states.find((state) => state.version === version);
    const content = { bytes, version, mtimeMs, mode: states[0]?.mode ?? USUAL_MODE, ...seen };
    const kept = keep(content);
    return kept && !kept.purged ? kept : "purged";
  };
  const inTranscript = writes.flatMap(({ before: text }): Witness[] =>
    text ? [{ text, state: () => stored(text, stampOf(text)), times: () => [stampOf(text)] }] : [],
  );
  const hasCrlf = [...onDisk.map(({ text }) => text), ...writes.map(({ after }) => after)].some((text) =>
    text?.includes("\r\n"),
  );

  /** The transcript shows a CRLF file with LF, so for such a file only a version seen on disk will do. */
  const fromLfText = (text: string, mtimeMs: number): RecordedState => {
    if (!hasCrlf) return stored(text, mtimeMs);
    return onDisk.find((witness) => toLf(witness.text) === text)?.state() ?? "unknown";
  };
  /** The version that was written during the call, and holds what the call put in. */
  const witnessed = ({ calledAt, at, fragment }: Written): RecordedState => {
    const isDuringCall = (time: number) => time >= calledAt - TICK_MS && time < at + 1;
    const fits = ({ text, times }: Witness) => toLf(text).includes(fragment) && times().some(isDuringCall);
    return (onDisk.find(fits) ?? (hasCrlf ? undefined : inTranscript.find(fits)))?.state() ?? "unknown";
  };

  return (write: Written, previous: RecordedState): { before: RecordedState; after: RecordedState } => {
    const { before, after, isEdit, at, calledAt } = write;
    const isPrevious = before && isKnown(previous) && previous.version === sha256(before) && !hasCrlf;
    const found = (text: string) => (isPrevious ? previous : fromLfText(text, stampOf(text) || calledAt));
    return {
      before: before === undefined ? "unknown" : before === null ? null : found(before),
      after: after === undefined ? witnessed(write) : isEdit ? fromLfText(after, at) : stored(after, at),
    };
  };
}
