import type { IndexLoad } from "./client/load";
import type { Encoding } from "./text/text";

// The model is immutable. A change on disk replaces the file's object and its folder's, and no others,
// so anything derived from one can be remembered with `memoize`.

export const INDEX_NAME = "MEMORY.md";
export const NOTE_TYPES = ["user", "feedback", "project", "reference"] as const;
export type NoteType = (typeof NOTE_TYPES)[number];
export const isNoteType = (type: string | null): type is NoteType => NOTE_TYPES.includes(type as NoteType);

/** Feedback, and what is known of the user, stay true the longest. */
export const isLasting = ({ type }: { type: string | null }) => type === "feedback" || type === "user";

/** For sorting: lasting notes first, then the newest. */
export const mostImportantFirst = (a: Note, b: Note) =>
  Number(isLasting(b)) - Number(isLasting(a)) || b.mtimeMs - a.mtimeMs;

export interface TextFile {
  /** Absolute, as Claude would name it. */
  file: string;
  /** Absolute, with links resolved: what history is keyed on. */
  realFile: string;
  /** Decoded, with no BOM and with LF line endings, whatever the disk has. Empty if there is a `problem`. */
  text: string;
  /** SHA-256 of the bytes. */
  version: string;
  size: number;
  mtimeMs: number;
  /** When its last commit was made, for an index or undated note that git tracks and nobody has edited since. */
  committedMs?: number;
  /** Changes whenever the file does; lets a rescan skip the read. */
  signature: string;
  encoding: Encoding;
  crlf: boolean;
  /** Why the file could not be read. */
  problem: string | null;
  /** Set when the file is a link to a place the user has not trusted yet. */
  untrustedTarget?: string;
}

export interface NoteFields {
  name: string | null;
  description: string | null;
  /** Lower case; any word, not only the four known types. */
  type: string | null;
  modifiedMs: number;
  modifiedFrom: "frontmatter" | "mtime";
  /** The date to show and to judge age by: as `modifiedMs`, but the last commit comes before the file's time. */
  writtenMs: number;
  writtenFrom: "frontmatter" | "git" | "mtime";
  shape: "nested" | "flat" | "none";
  /** Things we read in a way the user may not expect, each naming its cause. */
  warnings: string[];
}

export interface Note extends TextFile, NoteFields {
  /** Relative to the folder, with `/`. */
  path: string;
}

export interface IndexFile extends TextFile {
  load: IndexLoad;
}

export type AgentScope = "user" | "project" | "local";
export type FolderKind = "project" | "redirected" | "agent" | "custom";

/** How an index gets to Claude in one place: as memory, whole as an instruction file's import, or not at all. */
export type Delivery = "memory" | "imported" | "silenced" | "memory-off";

/**
 * How a folder gets to Claude anywhere. An "on-request" folder is read only when Claude is told to; "unknown" is the
 * folder of a project that cannot be checked.
 */
export type FolderUse = Delivery | "on-request" | "no-agent" | "unused" | "unknown";

/** What discovery knows of a folder before reading it. */
export interface FolderSource {
  id: string;
  /** The real path: two links to one folder are one folder. */
  path: string;
  /** Every path by which it was found, links unresolved. */
  aliases: string[];
  /** Whether a link to `Note.md` opens `note.md`, as on macOS and Windows. */
  ignoresCase: boolean;
  kind: FolderKind;
  name: string;
  configDir: string | null;
  projectId: string | null;
  /** Ids of other projects that load it. */
  alsoUsedBy: string[];
  /** `workDir` is the directory that holds the agent's `.claude`. */
  agent: { name: string; scope: AgentScope; workDir: string | null } | null;
  /** Links inside the folder may lead only under these paths; null when the folder is the user's own. */
  boundary: string[] | null;
  /** False when a repository points here and may not do so unasked: the folder is named, never read. */
  trusted: boolean;
  /** Known once every project is, so absent from a folder that was read on its own. */
  use?: FolderUse;
}

export interface Folder extends FolderSource {
  /** False for the place where a project's memory would go, when it has none yet. */
  exists: boolean;
  index: IndexFile | null;
  /** Sorted by path. Unreadable files are here too, with their `problem`. */
  notes: Note[];
  /** Sub-folders, absolute. */
  dirs: string[];
  /** What kept us from listing all of it. */
  problems: string[];
}

export type InstructionScope = "managed" | "user" | "parent" | "project" | "local" | "rule" | "import";

export interface InstructionFile extends TextFile {
  scope: InstructionScope;
  importedBy: string | null;
  /** It lies outside the working directory, so it loads only if the user let Claude Code import such files. */
  needsApproval: boolean;
}

export interface MissingImport {
  file: string;
  line: number;
  target: string;
}

export interface MemorySettings {
  /** The settings file, or the variable's name, that turned memory off. */
  disabledBy: string | null;
  /** The same for `CLAUDE_CODE_DISABLE_CLAUDE_MDS`, which drops instruction files and the project's index. */
  silencedBy: string | null;
  /** The agent that a setting makes Claude start as, and its folder if it keeps memory. */
  agent: { name: string; file: string; folderId: string | null } | null;
  /** Instructions written straight in a managed settings file, as `claudeMd`. */
  managedText: { file: string; text: string } | null;
  /** `autoMemoryDirectory` in force, made absolute, and the file that set it. */
  redirect: { dir: string; file: string; trusted: boolean } | null;
  /** `autoMemoryDirectory` values that the client ignores. */
  ignored: { value: string; file: string }[];
  /** `claudeMdExcludes` globs. */
  excludes: string[];
  unreadable: { file: string; cause: string }[];
}

export type ProjectStatus = "present" | "missing" | "unknown";

export interface Project {
  id: string;
  name: string;
  /** Null when no evidence gives the exact path. */
  path: string | null;
  /** For display: the path, or the closest reading of the slug. */
  displayPath: string;
  status: ProjectStatus;
  /** Sentences that say how path and status are known. */
  evidence: string[];
  configDir: string;
  /** True when it stands for a folder that is not keyed on a live repository root: a gone path, a worktree, an old spelling. */
  leftover: boolean;
  /** Directories under `<config>/projects` that belong to it: its own, its worktrees' and its sub-folders'. */
  slugDirs: string[];
  /** The main repository's root, on which Claude keys memory. Null unless present. */
  root: string | null;
  /** Other directories in which Claude ran for this project. */
  workDirs: string[];
  /** The folder that Claude loads here (or would, were memory on). Null unless present. */
  loadsFolderId: string | null;
  settings: MemorySettings;
  instructions: InstructionFile[];
  missingImports: MissingImport[];
}

export interface ConfigDir {
  path: string;
  settings: MemorySettings;
  /** Instruction files that load in every project. */
  instructions: InstructionFile[];
  /** `<config>/memory`, which Claude never loads, when it holds notes. */
  strayFolderId: string | null;
  problem: string | null;
}

export interface Model {
  home: string;
  configDirs: ConfigDir[];
  projects: Project[];
  folders: Folder[];
}
