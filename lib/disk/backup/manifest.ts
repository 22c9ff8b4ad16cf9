import { posix, win32 } from "node:path";
import * as z from "zod";
import { UserError } from "@/lib/memory/errors";
import { LIMITS } from "@/lib/memory/limits";
import { isWindowsPath } from "@/lib/memory/paths";
import { decode } from "@/lib/memory/text/text";
import { shorten } from "@/lib/memory/text/words";
import { escapeIn } from "./entry-name";
import { BACKUP_LIMITS } from "./limits";
import { damaged } from "./read-zip";

export const MANIFEST_NAME = "manifest.json";
export const FORMAT = "memory-dashboard-backup";
export const FORMAT_VERSION = 1;

/** The year 2400: later times do not survive every file system. */
export const LATEST_MTIME = 13_569_465_600_000;

const isPlainPart = (part: string) => !part.startsWith(".") && Buffer.byteLength(part) <= 255;

/** Whether a backup can carry a file of this name. Hidden names are out, so that none can plant `.git` or `.claude`. */
export const isCarriable = (path: string) =>
  !escapeIn(path) && path.split("/").length <= LIMITS.folderDepth && path.split("/").every(isPlainPart);

const relative = z.string().refine(isCarriable, "is not a plain path inside its folder");
const name = relative.refine((value) => !/[/:]/.test(value), "is not a plain name");
const absolute = z
  .string()
  .max(4096)
  .refine((path) => !path.includes("\0") && (isWindowsPath(path) || path.startsWith("/")), "is not an absolute path")
  .transform((path) => (isWindowsPath(path) ? win32 : posix).normalize(path));

/** What a folder was for. Restore works out from this where it belongs; the manifest never names a place to write. */
const ROLE = z.discriminatedUnion("kind", [
  /** The memory of a project, wherever it was kept. */
  z.object({ kind: z.literal("project"), project: absolute }),
  /** A folder under `projects/` that no known project loads. */
  z.object({ kind: z.literal("slug"), slug: name }),
  z.object({ kind: z.literal("user-agent"), agent: name }),
  z.object({ kind: z.literal("agent"), agent: name, scope: z.enum(["project", "local"]), project: absolute }),
  /** A folder that the user added, or one that all projects share. */
  z.object({ kind: z.literal("folder") }),
  /** `CLAUDE.md` and `rules/` of a config directory. */
  z.object({ kind: z.literal("instructions") }),
]);

const FILE = z.object({
  path: relative,
  sha256: z.string().regex(/^[\da-f]{64}$/),
  mtimeMs: z.number().min(0).max(LATEST_MTIME),
  /** Readable by its owner alone. */
  private: z.boolean().optional(),
});

/** Stops at the first bad item. A plain array would report every one, and a manifest can hold millions. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(z.unknown())
    .max(BACKUP_LIMITS.entries)
    .transform((values, context) => {
      const items: z.output<Item>[] = [];
      for (const [i, value] of values.entries()) {
        const { data, error } = item.safeParse(value);
        const [issue] = error?.issues ?? [];
        if (!issue) items.push(data as z.output<Item>);
        else {
          context.addIssue({ code: "custom", message: issue.message, path: [i, ...issue.path] });
          break;
        }
      }
      return items;
    });

const FOLDER = z.object({
  /** Its directory in the zip. */
  dir: relative,
  /** Where it was. */
  path: absolute,
  configDir: absolute.nullable(),
  role: ROLE,
  /** Other projects that loaded it. */
  alsoUsedBy: listOf(absolute).optional(),
  files: listOf(FILE),
});

const MANIFEST = z.object({
  format: z.literal(FORMAT),
  version: z.literal(FORMAT_VERSION),
  createdAt: z.iso.datetime(),
  home: absolute,
  folders: listOf(FOLDER),
  reviewMarks: z.unknown().optional(),
});

export type Manifest = z.output<typeof MANIFEST>;
export type Role = z.output<typeof ROLE>;
export type ListedFile = z.output<typeof FILE>;

export function parseManifest(bytes: Uint8Array): Manifest {
  let data: { format?: unknown; version?: unknown } | null;
  try {
    data = JSON.parse(decode(bytes)?.text ?? "");
  } catch {
    throw damaged(`${MANIFEST_NAME} is not valid JSON`);
  }
  if (data?.format !== FORMAT) throw new UserError("unreadable", "it is not a memory-dashboard backup");
  if (typeof data.version === "number" && data.version > FORMAT_VERSION) {
    throw new UserError("unreadable", `a newer memory-dashboard wrote it (format ${data.version}). Update first`);
  }
  const { data: manifest, error } = MANIFEST.safeParse(data);
  if (manifest) return manifest;
  const [issue] = error.issues;
  throw damaged(`in ${MANIFEST_NAME}, ${issue?.path.join(".")}: ${shorten(issue?.message ?? "", 200)}`);
}
