import { createContext, runInContext } from "node:vm";
import picomatch from "picomatch";

const PATIENCE_MS = 1000;

/** A test for `claudeMdExcludes`. A repository can write globs that never finish, or no valid ones: those exclude nothing. */
export function excludedBy(excludes: string[]): (path: string) => boolean {
  let globs = excludes.filter(Boolean);
  let matches: ((path: string) => boolean) | undefined;
  return (path) => {
    const test = () => (matches ??= picomatch(globs, { dot: true }))(path.replaceAll("\\", "/"));
    try {
      return globs.length > 0 && withTimeLimit(test);
    } catch {
      globs = [];
      return false;
    }
  };
}

let context: { test?: () => boolean } | undefined;

/** The only way to stop a regular expression that is running. */
function withTimeLimit(test: () => boolean): boolean {
  context ??= createContext();
  context.test = test;
  return runInContext("test()", context, { timeout: PATIENCE_MS });
}
