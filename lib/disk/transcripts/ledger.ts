import type { StateFile } from "@/lib/disk/state/state";
import type { Found } from "./find-transcripts";
import type { Scanned } from "./scan-file";

export interface LedgerEntry extends Found {
  scanned: Scanned;
}

/** What the transcripts said about memory, and how far each was read. It holds paths and times, and no text. */
export interface Ledger {
  /** The folders outside the usual places that were looked for. One more means reading everything again. */
  folders: string[];
  entries: LedgerEntry[];
}

export const LEDGER: StateFile<Partial<Ledger>> = { name: "transcripts/ledger.json", empty: {} };

const isEntry = (entry: LedgerEntry) =>
  [entry?.file, entry?.slugDir, entry?.conversation].every((text) => typeof text === "string") &&
  Number.isInteger(entry.scanned?.offset) &&
  Array.isArray(entry.scanned.openCalls) &&
  Array.isArray(entry.scanned.touches) &&
  entry.scanned.touches.every((touch) => typeof touch?.file === "string");

/** A damaged entry is dropped, so its transcript is read again. */
export const soundLedger = ({ folders, entries }: Partial<Ledger>): Ledger => ({
  folders: Array.isArray(folders) ? folders : [],
  entries: Array.isArray(entries) ? entries.filter(isEntry) : [],
});

export const isUnchanged = (entry: Found | undefined, found: Found) =>
  entry?.inode === found.inode && entry.size === found.size && entry.mtimeMs === found.mtimeMs;

/** Only a file that grew can be read on from where we stopped. */
export const resumable = (entry: LedgerEntry | undefined, found: Found) =>
  entry?.inode === found.inode && found.size > entry.size ? entry.scanned : undefined;

export const conversationOf = ({ isAgent, conversation, scanned }: LedgerEntry) =>
  (isAgent && conversation.startsWith("agent-") && scanned.first?.session) || conversation;
