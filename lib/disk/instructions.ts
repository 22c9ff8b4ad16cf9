import { dirname, join, resolve } from "node:path";
import picomatch from "picomatch";
import { fieldValue, readFrontmatter } from "@/lib/memory/frontmatter";
import { findImports } from "@/lib/memory/imports";
import { LIMITS } from "@/lib/memory/limits";
import type { InstructionFile, InstructionScope, MissingImport } from "@/lib/memory/model";
import { expandHome } from "./environment";
import { isDirectory, listDir, lstatOf, realPath, selfAndParents } from "./look";
import { untrustedFile } from "./read-file";
import { checkoutRoot } from "./repository";
import type { Scan } from "./scan";
import type { Place } from "./settings";
import { mayFollow } from "./trust";

const IMPORT_DEPTH = 4;
const MANAGED: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** The instruction files that load at the start, in the client's order; with no place, those that load everywhere. */
export function readInstructions(scan: Scan, configDir: string, place: Place | null, excludes: string[]) {
  const instructions: InstructionFile[] = [];
  const missingImports: MissingImport[] = [];
  const loaded = new Set<string>();
  const globs = excludes.filter(Boolean);
  const isExcluded = globs.length ? picomatch(globs, { dot: true }) : () => false;

  const add = (
    file: string,
    scope: InstructionScope,
    boundary: string[] | null,
    by: string | null = null,
    depth = 0,
  ) => {
    if (!scan.once(`exists ${file}`, () => lstatOf(file)) || isExcluded(file.replaceAll("\\", "/"))) return;
    const real = realPath(file);
    const source = mayFollow(boundary, configDir, real) ? scan.file(file) : untrustedFile(file, real);
    if (!source || loaded.has(real) || (!source.problem && !source.text.trim())) return;
    if (scope === "rule" && fieldValue(readFrontmatter(source.text), "paths")) return;
    loaded.add(real);
    instructions.push({ ...source, scope, importedBy: by });
    for (const { target, line } of depth < IMPORT_DEPTH ? findImports(source.text) : []) {
      const imported = resolve(dirname(real), expandHome(target, scan.env.home));
      if (!lstatOf(imported)) missingImports.push({ file, line, target });
      else if (!isDirectory(imported)) add(imported, "import", boundary, file, depth + 1);
    }
  };
  const addRules = (dir: string, boundary: string[] | null, visited = new Set<string>()) => {
    if (!scan.once(`dir ${dir}`, () => isDirectory(dir))) return;
    const real = realPath(dir);
    if (visited.has(real) || visited.size > LIMITS.filesPerFolder) return;
    visited.add(real);
    if (!mayFollow(boundary, null, real)) {
      instructions.push({ ...untrustedFile(dir, real), scope: "rule", importedBy: null });
      return;
    }
    for (const { name } of listDir(dir)) {
      if (name.endsWith(".md")) add(join(dir, name), "rule", boundary);
      else addRules(join(dir, name), boundary, visited);
    }
  };

  add(join(MANAGED[process.platform] ?? "/etc/claude-code", "CLAUDE.md"), "managed", null);
  add(join(configDir, "CLAUDE.md"), "user", null);
  addRules(join(configDir, "rules"), null);

  const dirs = place ? selfAndParents(place.dir).reverse() : [];
  const boundaryOf = (dir: string) => {
    const checkout = scan.once(`checkout ${dir}`, () => checkoutRoot(dir)) ?? (dir === place?.dir ? dir : null);
    return checkout ? [checkout, ...scan.trusted] : null;
  };
  const scopeOf = (dir: string) => (dir === place?.dir ? "project" : "parent");
  const fromUser = instructions.length;
  for (const dir of dirs) {
    add(join(dir, "CLAUDE.md"), scopeOf(dir), boundaryOf(dir));
    add(join(dir, ".claude", "CLAUDE.md"), scopeOf(dir), boundaryOf(dir));
    addRules(join(dir, ".claude", "rules"), boundaryOf(dir));
    add(join(dir, "CLAUDE.local.md"), "local", boundaryOf(dir));
  }
  if (instructions.slice(fromUser).every(({ scope }) => scope === "rule" || scope === "import")) {
    for (const dir of dirs) add(join(dir, "AGENTS.md"), scopeOf(dir), boundaryOf(dir));
  }
  return { instructions, missingImports };
}
