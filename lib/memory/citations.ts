// What a text cites in its repository. What became of each thing is worked out in lib/disk/git.

export interface Cited {
  kind: "path" | "name" | "script";
  /** As the note spells it. */
  text: string;
  line: number;
  /** Where `text` stands in the file's text. */
  start: number;
  end: number;
}

export interface Commit {
  /** The full id. */
  id: string;
  dateMs: number;
  subject: string;
}

/** Since the note was written. "unseen" is something that the repository is not known to have had. */
export type CitationState = "present" | "changed" | "moved" | "removed" | "unseen";

export interface Fate {
  state: CitationState;
  /** Newest first: the one that moved or removed it, or the latest few that changed it. */
  commits: Commit[];
  /** Of "changed": how many commits changed it. */
  changes?: number;
  /** Of a path: the file or directory that it means or meant, from the repository's root. */
  path?: string;
  /** Of "moved": where it is now, from the repository's root. */
  movedTo?: string;
}

export type Citation = Cited & Fate;
