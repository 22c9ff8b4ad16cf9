import type { Citation } from "@/lib/memory/citations";
import type { Folder, IndexFile, InstructionFile, Model, Note, TextFile } from "@/lib/memory/model";
import type { Finding, Fix, Severity } from "./finding";

/** What a rule may know beyond the model. It is handed in, which keeps the rules pure. */
export interface Surroundings {
  now: number;
  /** Whether a path is there, relative to a directory. */
  exists(dir: string, path: string): boolean;
  /** How often Claude opened a note; null when transcripts cannot tell. */
  opened(note: Note): number | null;
  /** What a note or index cites, in its order, and what became of each; null until git has answered, or if it cannot. */
  citations(file: TextFile): Citation[] | null;
  /** A note's texts as history has them, the latest first. */
  pastTexts?(note: Note): Iterable<string>;
  /** The paths in a folder that Claude failed to open the last time it tried, as far as transcripts tell. */
  failedReads?(folder: Folder): { path: string; lastMs: number }[];
}

/** What a rule reports. The runner makes a finding of it. */
export interface Report extends Pick<Finding, "file" | "line" | "message" | "other" | "evidence"> {
  severity?: Severity;
  /** Tells this fault from the rule's others in the file. Give it when the message holds a figure that may change. */
  key?: string;
  fixes?: Fix[];
  /** For a file outside every folder: the projects that it concerns. */
  projectIds?: string[];
}

export interface FolderContext {
  /** The instruction files that are sure to load wherever the folder does. */
  instructions: InstructionFile[];
  /** Whether the folder's repository has this path; null when the repository is not here to ask. */
  inRepository(path: string): boolean | null;
  /** For a fix to ask when it runs. A finding must not depend on it, because a folder's findings are remembered. */
  opened(path: string): number | null;
}

type Reports = Report[] | Promise<Report[]>;

/** One check. Each hook is optional; use the narrowest, because it runs again least often. */
export interface Rule {
  id: string;
  /** Unless a report gives its own. */
  severity: Severity;
  /** Heads a group of alike findings: "3 links lead nowhere". */
  heading(count: number): string;
  why: string;
  /** What to ask Claude, where the answer takes judgement. */
  question?: string;
  /**
   * What a review makes of its findings. Left out, they are about a memory's form and count for little.
   * "doubt" questions what the memory says and makes it due early; "whole-index" says nothing of the fact on its line;
   * "lost" leaves the folder to Lost and found.
   */
  inReview?: "doubt" | "whole-index" | "lost";
  /** Runs once for each version of a readable note. */
  note?(note: Note): Report[];
  /** Runs again when a file of the folder, or of its instructions, changes. Costly work goes here: it may run in a thread. */
  folder?(folder: Folder, context: FolderContext): Reports;
  /** Runs once for each version of a readable instruction file. */
  instructions?(file: TextFile): Reports;
  /** Runs on every audit, for each note and index: for what depends on the date or the repository. */
  file?(source: Note | IndexFile, surroundings: Surroundings, folder: Folder, model: Model): Report[];
  /** Runs on every audit, and the server waits for it: for a quick look at usage, settings or all folders at once. */
  model?(model: Model, surroundings: Surroundings): Reports;
}
