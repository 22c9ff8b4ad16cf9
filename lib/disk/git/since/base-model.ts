// The model as it was where a branch began. It is built in memory: nothing is checked out.
import { dirname, join, posix, resolve } from "node:path";
import { pathIn } from "@/lib/changes/folder-file";
import { readInstructions } from "@/lib/disk/client/instructions";
import { readSettings } from "@/lib/disk/client/settings";
import { lstatOf, realPath, sha256 } from "@/lib/disk/files/look";
import { checkoutFinder } from "@/lib/disk/git/checkout-files";
import { runGit } from "@/lib/disk/git/run";
import { startScan } from "@/lib/disk/model/read-model";
import { Scan } from "@/lib/disk/model/scan";
import type { Workspace } from "@/lib/disk/workspace";
import { loadIndex } from "@/lib/memory/client/load";
import { LIMITS } from "@/lib/memory/limits";
import { filesOf, findNote, instructionFiles } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Model, type Note, type Project, type TextFile } from "@/lib/memory/model";
import { readNoteFields } from "@/lib/memory/note/note";
import { isInside, isMarkdownPath } from "@/lib/memory/paths";
import { decode, toLf } from "@/lib/memory/text/text";
import { type Branch, readAtBase } from "./branch";

export interface Base {
  model: Model;
  /** The name that a file of today has in `model`. */
  formerName(file: string): string;
}

/** What a file of today was then, by its real path. Null if it was not there, and undefined if git has no say in it. */
type BytesThen = (realFile: string) => Buffer | null | undefined;

const SETTINGS = /(?:^|\/)\.claude\/settings(?:\.local)?\.json$/;

/** It keeps today's dates, so that the same words give the same findings. */
function withBytes<File extends TextFile>(file: File, bytes: Buffer): File {
  const version = sha256(bytes);
  if (version === file.version) return file;
  const decoded = bytes.length > LIMITS.fileBytes ? null : decode(bytes);
  const { text = "", encoding = "utf-8" } = decoded ?? {};
  // A file that could not be read then has the fault that it has now, if it has one.
  const problem = decoded ? null : (file.problem ?? "Could not be read.");
  return { ...file, text: toLf(text), version, size: bytes.length, encoding, crlf: text.includes("\r\n"), problem };
}

function removedFile(file: string): TextFile {
  const unread = { text: "", version: "", size: 0, signature: "", crlf: false, problem: null };
  return { ...unread, file, realFile: file, mtimeMs: Date.now(), encoding: "utf-8" };
}

function noteThen(today: Note | undefined, file: string, path: string, bytes: Buffer): Note {
  const source = withBytes(today ?? removedFile(file), bytes);
  if (source === today && today.path === path) return today;
  const fields = readNoteFields(source.text, source.mtimeMs, Date.now());
  const dates = today && fields.writtenFrom === "mtime" && { writtenMs: today.writtenMs };
  const realFile = source.file === file ? source.realFile : file;
  return { ...source, ...fields, ...dates, file, realFile, path };
}

/** Where the folder was then: a renamed agent takes its folder along. */
function formerDirOf({ root, basePaths, formerPaths }: Branch, folder: Folder): string {
  const dir = pathIn(root, folder.path);
  if (!dir || basePaths.has(dir)) return dir;
  const index = formerPaths.get(`${dir}/${INDEX_NAME}`);
  return index && !lstatOf(join(root, index)) ? posix.dirname(index) : dir;
}

/** By its path in the folder: the path in the repository of each file that the folder would have listed then. */
function listedThen(branch: Branch, folder: Folder): Map<string, string> {
  const listed = new Map<string, string>();
  if (!folder.trusted || !isInside(branch.root, folder.path)) return listed;
  const dir = formerDirOf(branch, folder);
  const prefix = dir && `${dir}/`;
  for (const held of branch.baseBlobs.keys()) {
    if (!held.startsWith(prefix)) continue;
    const path = held.slice(prefix.length);
    const isSkipped = /(?:^|\/)(?:\.|node_modules\/)/.test(path);
    if (!isSkipped && (folder.kind === "custom" || isMarkdownPath(path))) listed.set(path, held);
  }
  return listed;
}

function folderThen(folder: Folder, contents: Map<string, Buffer>, renamed: Map<string, Note>, bytesThen: BytesThen) {
  const then: Folder = { ...folder, index: null, notes: [] };
  for (const file of filesOf(folder)) {
    const path = file === folder.index ? INDEX_NAME : (file as Note).path;
    if (contents.has(path)) continue;
    const bytes = bytesThen(file.realFile);
    if (bytes === undefined && file === folder.index) then.index = folder.index;
    else if (bytes === undefined) then.notes.push(file as Note);
    else if (bytes && file.realFile !== file.file) contents.set(path, bytes);
  }
  for (const [path, bytes] of contents) {
    const file = join(folder.path, path);
    if (path === INDEX_NAME) {
      const load = loadIndex(bytes.toString(), { agent: folder.kind === "agent", imported: folder.use === "imported" });
      then.index = { ...withBytes(folder.index ?? removedFile(file), bytes), load };
    } else then.notes.push(noteThen(findNote(folder, path) ?? renamed.get(file), file, path, bytes));
  }
  then.notes.sort((a, b) => (a.path < b.path ? -1 : 1));
  return then;
}

/** Reads settings and instruction files as they were. */
class BaseScan extends Scan {
  constructor(
    { env, trusted }: Scan,
    private readonly bytesThen: BytesThen,
  ) {
    super(env, trusted);
  }

  override file(file: string): TextFile | null {
    const today = super.file(file);
    const bytes = this.bytesThen(realPath(file));
    return bytes === undefined ? today : bytes && withBytes(today ?? removedFile(file), bytes);
  }
}

function projectThen(scan: Scan, { root, basePaths }: Branch, project: Project): Project {
  if (!project.path || !project.root) return project;
  const place = { dir: project.path, root: project.root };
  const settings = readSettings(scan, project.configDir, place);
  const { instructions, missingImports } = readInstructions(scan, project.configDir, place, settings.excludes);
  const wasThere = (file: string, target: string) => basePaths.has(pathIn(root, resolve(dirname(file), target)));
  const missing = missingImports.filter(({ file, target }) => !wasThere(file, target));
  return { ...project, settings, instructions, missingImports: missing };
}

/** Of these paths, those that git is told to ignore and does not track. */
async function ignoredIn(root: string, paths: string[]): Promise<Set<string>> {
  const input = paths.map((path) => `./${path}\0`).join("");
  const { output } = await runGit(root, ["check-ignore", "-z", "--stdin"], { input });
  return new Set(output.toString().split("\0").map(posix.normalize));
}

/** Only the folders in `folders` are in it. What lies outside the repository, or is ignored by git, is as it is today. */
export async function readBase({ model, env, state }: Workspace, branch: Branch, folders: Folder[]): Promise<Base> {
  const { root, baseBlobs, basePaths, formerPaths } = branch;
  const checkoutOf = checkoutFinder();
  const pathOf = (real: string) => (checkoutOf(dirname(real)) === root ? pathIn(root, real) : null);
  const formerPathOf = (path: string) => (baseBlobs.has(path) ? path : (formerPaths.get(path) ?? path));

  const listings = new Map(folders.map((folder) => [folder, listedThen(branch, folder)]));
  const today = [...folders.flatMap(filesOf), ...instructionFiles(model).values()].map(({ realFile }) => realFile);
  const paths = [...today, join(root, ".claude", "settings.local.json")].flatMap((file) => pathOf(file) ?? []);
  const ignored = await ignoredIn(root, paths);
  const contents = await readAtBase(branch, [
    ...paths.map(formerPathOf),
    ...[...listings.values()].flatMap((listed) => [...listed.values()]),
    ...[...baseBlobs.keys()].filter((path) => SETTINGS.test(path)),
  ]);
  const bytesThen: BytesThen = (realFile) => {
    const path = pathOf(realFile);
    if (path === null || ignored.has(path)) return undefined;
    return contents.get(formerPathOf(path)) ?? (basePaths.has(path) ? undefined : null);
  };

  const formerNames = new Map<string, string>();
  const names = new Map<string, string>();
  for (const [folder, listed] of listings) for (const [path, held] of listed) names.set(held, join(folder.path, path));
  const renamed = new Map<string, Note>();
  for (const note of folders.flatMap(({ notes }) => notes)) {
    const name = names.get(formerPaths.get(pathOf(note.file) ?? "") ?? "");
    if (!name) continue;
    formerNames.set(note.file, name);
    renamed.set(name, note);
  }

  const scan = new BaseScan(startScan(env, state), bytesThen);
  const foldersThen = [...listings].map(([folder, listed]) => {
    const own = new Map([...listed].map(([path, held]) => [path, contents.get(held) ?? Buffer.alloc(0)]));
    return folderThen(folder, own, renamed, bytesThen);
  });
  const projects = model.projects.map((project) => projectThen(scan, branch, project));
  return { model: { ...model, projects, folders: foldersThen }, formerName: (file) => formerNames.get(file) ?? file };
}
