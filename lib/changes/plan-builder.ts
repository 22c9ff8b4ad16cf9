import { basename, join, sep } from "node:path";
import { UserError } from "@/lib/memory/errors";
import { formatBytes, LIMITS } from "@/lib/memory/limits";
import { type Folder, INDEX_NAME, type Model } from "@/lib/memory/model";
import { stampModified } from "@/lib/memory/note/frontmatter-edit";
import { restoreLineEndings } from "@/lib/memory/text/line-endings";
import { decode, encode, sameBytes, toLf } from "@/lib/memory/text/text";
import { atOnce, type Steps } from "@/lib/memory/util/steps";
import type { FileContent, Plan, Step, Write } from "./plan";

export const indexFileOf = (folder: Pick<Folder, "path">) => join(folder.path, INDEX_NAME);

export const conflictIn = (file: string) =>
  new UserError("conflict", `${file} changed on disk since it was opened. Nothing was overwritten.`);

export const notLossless = (file: string) =>
  new UserError("unreadable", `${file} is not valid UTF-8 or UTF-16, so saving could damage it. It is read-only.`);

type Planned = Pick<Step, "write" | "movedTo">;

/** Adds to a plan, and gives its summary. One that can take long works in steps. */
export type Intent = (plan: PlanBuilder) => string | Steps<string>;

const PLAIN_UTF8 = { encoding: "utf-8", bom: false } as const;

/**
 * Collects a plan. Each call sees the result of the earlier ones, so several intents can share one plan.
 * Text goes in and out with LF endings and no BOM; each file keeps its own encoding and endings.
 */
export class PlanBuilder {
  private readonly onDisk = new Map<string, FileContent | null>();
  private readonly planned = new Map<string, Planned>();
  private readonly notices = new Set<string>();
  private readonly allowed = new Set<string>();
  private readonly pruneDirs = new Set<string>();
  private readonly dirs = new Map<string, number>();
  private readonly unlinked: string[] = [];
  private readonly outline: string[] = [];
  /** Inside `attempt`: what each file's plan was before it. */
  private replaced: Map<string, Planned | undefined> | null = null;
  /** Set by an intent whose new files hold only text that it took from others. */
  rearranges = false;
  /** Counted by an intent that removes entries: the lines under them, which go only `withChildren`. */
  linesUnder = 0;

  constructor(
    readonly model: Model,
    private readonly read: (file: string) => FileContent | null,
    readonly now: number,
    readonly withChildren = false,
  ) {}

  private original(file: string): FileContent | null {
    if (this.unlinked.some((link) => file.startsWith(link + sep))) return null;
    if (!this.onDisk.has(file)) this.onDisk.set(file, this.read(file));
    return this.onDisk.get(file) ?? null;
  }

  /** The file as the plan so far would leave it. */
  content(file: string): Write | null {
    const planned = this.planned.get(file);
    return planned ? planned.write : this.original(file);
  }

  exists = (file: string) => this.content(file) !== null;

  /** The files in or below a directory that the plan so far writes or removes. */
  filesUnder = (dir: string) => [...this.planned.keys()].filter((file) => file.startsWith(dir + sep));

  text(file: string): string | null {
    const content = this.content(file);
    return content && toLf(decode(content.bytes)?.text ?? "");
  }

  /** Fails with a conflict unless the disk holds the version that the user saw (null: no file). */
  expect(file: string, version: string | null): void {
    if ((this.original(file)?.version ?? null) === version) return;
    throw version === null ? new UserError("conflict", `${file} already exists.`) : conflictIn(file);
  }

  /** Writes exact bytes. */
  put(file: string, write: Write): void {
    if (write.bytes.length > LIMITS.fileBytes) {
      throw new UserError("too-large", `${file} would be over the limit of ${formatBytes(LIMITS.fileBytes)}.`);
    }
    this.original(file);
    this.set(file, { write });
  }

  /** A mechanical change: mtime stays, so that old facts do not look new. */
  edit(file: string, change: (text: string) => string): void {
    const content = this.required(file);
    this.save(file, change(this.text(file) ?? ""), content.mtimeMs);
  }

  /** The user's own words: creates or replaces the file's text, dated now unless told otherwise. */
  save(file: string, text: string, mtimeMs: Write["mtimeMs"] = "now"): void {
    if (text.includes("\0")) throw new UserError("bad-request", `The text for ${file} holds a NUL character.`);
    const content = this.content(file);
    const bare = text.replace(/^\ufeff/, "");
    if (!content) {
      this.put(file, { bytes: encode(bare, PLAIN_UTF8), mtimeMs });
      return;
    }
    const decoded = decode(content.bytes);
    if (decoded && toLf(decoded.text) === toLf(bare)) return;
    if (!decoded?.lossless) throw notLossless(file);
    this.put(file, { bytes: encode(restoreLineEndings(decoded.text, bare), decoded), mtimeMs, mode: content.mode });
  }

  /** As `save`, and stamps `modified`. A text that differs in nothing else changes nothing. */
  saveNote(file: string, text: string): void {
    const current = this.text(file);
    const stamped = stampModified(toLf(text).replace(/^\ufeff/, ""), this.now);
    if (current !== null && stamped === stampModified(current, this.now)) return;
    this.save(file, this.exists(file) ? stamped : restoreLineEndings(text, stamped));
  }

  /** Same bytes, mtime and mode. Never overwrites. */
  copy(from: string, to: string): void {
    const { bytes, mtimeMs, mode } = this.required(from);
    if (this.exists(to)) throw new UserError("conflict", `${to} already exists.`);
    this.put(to, { bytes, mtimeMs, mode });
  }

  /** A symlink moves as a symlink, unless it is edited afterwards; what it leads to is never removed. */
  move(from: string, to: string): void {
    const content = this.required(from);
    if (this.exists(to)) throw new UserError("conflict", `${to} already exists.`);
    this.put(to, content);
    this.remove(from, to);
  }

  /** Give `movedTo` when the content lives on there, so that the trash does not list it. */
  remove(file: string, movedTo?: string): void {
    this.required(file);
    this.set(file, { write: null, movedTo });
  }

  /** Makes `dir` a relative link to a folder. Whatever files `dir` holds, the plan must remove. */
  linkFolder(dir: string, target: string): void {
    this.onDisk.set(dir, null);
    this.set(dir, { write: { bytes: new Uint8Array(), mtimeMs: "now", link: target, relative: true } });
  }

  /** Removes a link to a folder. From here on, the paths beneath it are free for files of their own. */
  unlinkFolder(link: string): void {
    this.remove(link, this.required(link).link);
    this.unlinked.push(link);
  }

  /** Adds one of several intents, all or nothing: if it throws, the plan's files are as they were before it. */
  attempt = (intent: Intent) => atOnce(this.attemptInSteps(intent));

  *attemptInSteps(intent: Intent): Steps {
    const replaced = (this.replaced = new Map());
    try {
      this.outline.push(yield* this.run(intent));
    } catch (error) {
      for (const [file, earlier] of replaced) earlier ? this.planned.set(file, earlier) : this.planned.delete(file);
      throw error;
    } finally {
      this.replaced = null;
    }
  }

  /** Gives the intent's summary. */
  *run(intent: Intent): Steps<string> {
    const outcome = intent(this);
    return typeof outcome === "string" ? outcome : yield* outcome;
  }

  notice = (text: string) => void this.notices.add(text);

  /** Lets the plan write at or under this real path. Links are not followed, so one that leads away is refused. */
  allow = (realPath: string) => void this.allowed.add(realPath);

  /** The directory will be there with this mode, even if empty. */
  ensureDir = (dir: string, mode: number) => void this.dirs.set(dir, mode);

  pruneIfEmpty = (dir: string) => void this.pruneDirs.add(dir);

  build(summary: string): Plan {
    const steps = [...this.planned].flatMap(([file, { write, movedTo }]): Step[] => {
      const before = this.original(file);
      const same = before && write && sameBytes(before.bytes, write.bytes);
      const retimed = typeof write?.mtimeMs === "number" && write.mtimeMs !== before?.mtimeMs;
      if ((same && !retimed) || (!before && !write)) return [];
      return [{ file, expected: before?.version ?? null, write, movedTo }];
    });
    // Should we stop half way, no entry points at a note that is not there yet and no text is in neither place.
    const rank = ({ file, write }: Step) => (!write ? 2 : basename(file) === INDEX_NAME ? 1 : 0);
    return {
      summary,
      steps: steps.sort((a, b) => rank(a) - rank(b)),
      notices: [...this.notices],
      allowed: [...this.allowed],
      dirs: [...this.dirs].map(([path, mode]) => ({ path, mode })),
      pruneDirs: [...this.pruneDirs],
      outline: [...new Set(this.outline)],
      rearranges: this.rearranges || undefined,
    };
  }

  private set(file: string, planned: Planned): void {
    if (!this.replaced?.has(file)) this.replaced?.set(file, this.planned.get(file));
    this.planned.set(file, planned);
  }

  private required(file: string): Write {
    const content = this.content(file);
    if (!content) throw new UserError("not-found", `${file} is no longer there.`);
    return content;
  }
}
