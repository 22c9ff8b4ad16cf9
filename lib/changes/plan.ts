/** A file as it is on disk. For a symlink, `link` is its target and the rest describes what it leads to. */
export interface FileContent {
  bytes: Uint8Array;
  version: string;
  mtimeMs: number;
  mode: number;
  link?: string;
  /** The link leads to a folder, and is spelled from its own directory. */
  relative?: boolean;
}

export interface Write {
  bytes: Uint8Array;
  mtimeMs: number | "now";
  /** Left out, an existing file keeps its mode and a new one gets the usual. */
  mode?: number;
  /** Create a symlink to this instead of a file. */
  link?: string;
  /** Spell the link from its own directory, so that it holds wherever both ends are mounted. */
  relative?: boolean;
}

export interface Directory {
  /** The real path. */
  path: string;
  mode: number;
}

export interface Step {
  file: string;
  /** The version that must be on disk; null when the file must not exist. */
  expected: string | null;
  /** Where the link that is on disk must lead. */
  expectedLink?: string;
  /** Null removes the file. */
  write: Write | null;
  /** On a removal: where the content lives on. Tells a move from a deletion. */
  movedTo?: string;
  /** The deleted file that this write brings back, when it cannot come back as it was. Takes it out of the trash. */
  restores?: { file: string; version: string };
}

/** The one shape of every change to a user's files. */
export interface Plan {
  /** Imperative, for a preview and for history: "Delete old-notes.md". */
  summary: string;
  steps: Step[];
  /** What the user should know before agreeing. */
  notices: string[];
  /** Real paths, beyond the known folders and instruction files, that this plan may write at or under. */
  allowed: string[];
  /** Directories that must be there afterwards with these modes, even if empty. */
  dirs?: Directory[];
  /** Directories to remove afterwards, if they are empty. */
  pruneDirs: string[];
  /** The id of the change that this plan takes back. */
  undoes?: string;
  /** Earlier changes that it takes back in the same step. */
  alsoUndoes?: string[];
  /** The same plan, but removing the lines under its entries too. The user chooses between the two. */
  withChildren?: { lines: number; plan: Plan };
  /** Of a plan that joins several intents: the summary of each. */
  outline?: string[];
  /** Its new files hold only text taken from others, so undoing it puts nothing in the trash. */
  rearranges?: boolean;
  /** Of a promotion: the real paths of the notes that it copies and leaves in memory. */
  promotes?: string[];
}

export interface KnownState {
  version: string;
  mtimeMs: number;
  mode: number;
  link?: string;
  relative?: boolean;
}

/** A file at one moment of history. Null: it did not exist. */
export type RecordedState = KnownState | null | "unknown" | "purged";

export interface ChangedFile {
  /** The real path. */
  file: string;
  before: RecordedState;
  after: RecordedState;
  movedTo?: string;
  restores?: Step["restores"];
}

/** One record of history. */
export interface Change {
  id: string;
  /** ISO 8601. */
  at: string;
  /** Its place in the order, where that is not its time: the clock was behind an earlier record. See `sequenceOf`. */
  sequence?: number;
  by: "dashboard" | "claude" | "outside";
  summary: string;
  files: ChangedFile[];
  conversation?: string;
  undoes?: string;
  alsoUndoes?: string[];
  rearranges?: boolean;
  promotes?: string[];
  /** Git did it, in a branch switch, pull or reset. It is not new, and what it removed is not in the trash. */
  checkout?: boolean;
  createdDirs?: string[];
  /** The directories that it removed or gave another mode, as they were. */
  formerDirs?: Directory[];
  /** Set when a crash left the change half done and someone else wrote to its files before we ran again. */
  interrupted?: string;
}

/** What orders history. It is the time in milliseconds, except that it never runs backwards with the clock. */
export const sequenceOf = ({ sequence, at }: Pick<Change, "at" | "sequence">) => sequence ?? Date.parse(at);

export function oldestFirst(a: Change, b: Change): number {
  return sequenceOf(a) - sequenceOf(b) || Date.parse(a.at) - Date.parse(b.at) || (a.id < b.id ? -1 : 1);
}

export const isKnown = (state: RecordedState): state is KnownState => typeof state === "object" && state !== null;

/** The file was there, but history does not have its bytes. */
export const isVague = (state: RecordedState) => typeof state === "string";

/** The links that a change made or removed. A file beneath one is there only while the link is not. */
export const linksIn = ({ files }: Change): string[] =>
  files
    .filter(({ before, after }) => [before, after].some((state) => isKnown(state) && state.link))
    .map(({ file }) => file);
