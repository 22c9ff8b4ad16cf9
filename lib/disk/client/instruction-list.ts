import { opendirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expandHome } from "@/lib/disk/environment";
import { isDirectory, lstatOf, realPath } from "@/lib/disk/files/look";
import { untrustedFile } from "@/lib/disk/files/read-file";
import type { Scan } from "@/lib/disk/model/scan";
import { isWindows } from "@/lib/disk/system/system";
import { mayImport } from "@/lib/disk/trust";
import { clientData } from "@/lib/memory/client/client-fields";
import { findImports, isImportable } from "@/lib/memory/client/imports";
import { loadedBody } from "@/lib/memory/client/load";
import { BUDGET } from "@/lib/memory/client/size-limits";
import { formatBytes, LIMITS } from "@/lib/memory/limits";
import type { InstructionFile, InstructionScope, MissingImport } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { excludedBy } from "./excludes";

const IMPORT_DEPTH = 4;

/** Where a file was found, which decides how far its links and imports may lead. */
export interface Origin {
  /** What we may read; null for the user's own files. */
  boundary: string[] | null;
  /** What the client reads without asking; null for the user's own files. */
  workDir: string | null;
  /** What an organisation provides cannot be excluded. */
  isManaged?: boolean;
}

interface Via extends Origin {
  scope: InstructionScope;
  inRule?: boolean;
  needsApproval?: boolean;
  importedBy?: string;
  depth?: number;
}

/** Takes instruction files one by one as the client does: each once, with its imports right after it. */
export class InstructionList {
  readonly missingImports: MissingImport[] = [];
  private readonly seen = new Set<string>();
  private readonly isExcluded: (path: string) => boolean;

  constructor(
    private readonly scan: Scan,
    private readonly configDir: string,
    excludes: string[],
  ) {
    this.isExcluded = excludedBy(excludes);
  }

  /** The file and all that it imports; nothing if it is absent, empty, excluded or already taken. */
  take(file: string, via: Via): InstructionFile[] {
    const { scan } = this;
    if (!scan.once(`exists ${file}`, () => lstatOf(file))) return [];
    if (!via.isManaged && this.isExcluded(file)) return [];
    const { scope, boundary, needsApproval = false, importedBy = null } = via;
    const real = scan.once(`real ${file}`, () => realPath(file));
    // A file that waits for approval here may still load in its own right later.
    const key = needsApproval ? `unapproved ${real}` : real;
    if (this.seen.has(real) || this.seen.has(key)) return [];
    this.seen.add(key);

    const source = mayImport(boundary, this.configDir, real) ? scan.file(file) : untrustedFile(file, real);
    if (!source) return [];
    const instruction = { ...source, scope, importedBy, needsApproval };
    if (source.problem) return [instruction];
    if (source.size > BUDGET.fileBytes) {
      return [{ ...instruction, text: "", problem: `Claude skips a file over ${formatBytes(BUDGET.fileBytes)}.` }];
    }
    if (!scan.once(`body ${real}`, () => loadedBody(source.text))) return [];
    const own = via.inRule && isOnDemand(source.text) ? [] : [instruction];
    return [...own, ...this.takeImports(instruction, via)];
  }

  /** The client names a linked rule by its target, and asks before following a link out of the working directory. */
  takeRules(dir: string, origin: Origin): InstructionFile[] {
    const visited = new Set<string>();
    const walk = (path: string): InstructionFile[] => {
      const real = realPath(path);
      const needsApproval = real !== path && isOutside(origin, real);
      const scope: InstructionScope = origin.isManaged ? "managed" : "rule";
      const via = { ...origin, scope, inRule: true, needsApproval };
      const isDir = isDirectory(path);
      if (!isDir && !path.endsWith(".md")) return [];
      if (!mayImport(origin.boundary, isDir ? null : this.configDir, real)) {
        return [{ ...untrustedFile(path, real), scope, importedBy: null, needsApproval }];
      }
      if (!isDir) return this.take(real, via);
      if (visited.has(real) || visited.size > LIMITS.filesPerFolder) return [];
      visited.add(real);
      return namesAsStored(path).flatMap((name) => walk(join(path, name)));
    };
    return this.scan.once(`dir ${dir}`, () => isDirectory(dir)) ? walk(dir) : [];
  }

  private takeImports({ file, realFile, text }: InstructionFile, via: Via): InstructionFile[] {
    const depth = (via.depth ?? 0) + 1;
    const imports = depth > IMPORT_DEPTH ? [] : this.scan.once(`imports ${realFile}`, () => findImports(text));
    return imports.flatMap(({ target, line }) => {
      const path = resolve(dirname(realFile), expandHome(withDrive(target), this.scan.env.home));
      const exists = lstatOf(path) !== undefined;
      if (!exists) this.missingImports.push({ file, line, target });
      if (!exists || !isImportable(path) || isDirectory(path)) return [];
      const needsApproval = via.needsApproval || isOutside(via, realPath(path));
      return this.take(path, { ...via, scope: "import", importedBy: file, depth, needsApproval });
    });
  }
}

/** On Windows the client reads Git Bash's `/c/Users` as `C:/Users`. */
const withDrive = (target: string) =>
  isWindows() ? target.replace(/^\/([a-z])\//i, (_, drive) => `${drive.toUpperCase()}:/`) : target;

const isOutside = ({ workDir }: Origin, real: string) => workDir !== null && !isInside(workDir, real);

/** A rule whose `paths` narrow it loads only once Claude opens a matching file. */
function isOnDemand(text: string): boolean {
  const globs = [clientData(text).paths].flat().flatMap((value) => (typeof value === "string" ? value.split(",") : []));
  return globs.some((glob) => !/^(?:\*\*)?(?:\/\*\*)?$/.test(glob.trim()));
}

/** The client takes rules in the directory's own order, which `readdirSync` would sort. */
function namesAsStored(path: string): string[] {
  const names: string[] = [];
  try {
    const dir = opendirSync(path);
    try {
      for (let entry = dir.readSync(); entry; entry = dir.readSync()) names.push(entry.name);
    } finally {
      dir.closeSync();
    }
  } catch {
    // A directory that cannot be listed gives the client no rules either.
  }
  return names;
}
