import { createContext, runInContext } from "node:vm";
import { isWindows } from "@/lib/disk/system/system";

const PATIENCE_MS = 1000;

/** A test for `claudeMdExcludes`. A repository can write globs that never finish, or no valid ones: those exclude nothing. */
export function excludedBy(excludes: string[]): (path: string) => boolean {
  let globs = excludes.filter(Boolean).map(comparable);
  let matches: ((path: string) => boolean) | undefined;
  return (path) => {
    if (!globs.length) return false;
    const picomatch: typeof import("picomatch") = require("picomatch");
    try {
      return withTimeLimit(() => (matches ??= picomatch(globs, { dot: true }))(comparable(path).replaceAll("\\", "/")));
    } catch {
      globs = [];
      return false;
    }
  };
}

/** On Windows, `c:\code\**` means `C:/code/**`. Elsewhere a backslash escapes. */
const comparable = (path: string) =>
  isWindows() ? path.replaceAll("\\", "/").replace(/^[a-z]:/, (drive) => drive.toUpperCase()) : path;

let context: { test?: () => boolean } | undefined;

/** The only way to stop a regular expression that is running. */
function withTimeLimit(test: () => boolean): boolean {
  context ??= createContext();
  context.test = test;
  return runInContext("test()", context, { timeout: PATIENCE_MS });
}
