// `.claude/memory-dashboard.json`, in which a repository turns rules off for some of its files.
import { join } from "node:path";
import * as z from "zod";
import { excludedBy } from "./client/excludes";
import { realPath } from "./files/look";
import { readTextFile } from "./files/read-file";
import { isWithin } from "./trust";

const VERSION = 1;

const GLOB = z.string().regex(/^[^!]/, "a pattern cannot be empty or begin with !");
const VERSIONED = z.object({ version: z.int().positive() });
const CONFIG = z.strictObject({
  version: z.literal(VERSION),
  off: z
    .array(z.strictObject({ rules: z.array(z.string()), paths: z.array(GLOB), why: z.string().optional() }))
    .optional(),
});

export interface TeamConfig {
  file: string;
  /** Why none of it is used. */
  problem: string | null;
  /** `covers` takes a path from the root of the checkout. */
  off: { rules: string[]; covers(path: string): boolean }[];
}

/** A directory stands for all that is in it. */
function covering(paths: string[]): (path: string) => boolean {
  const globs = paths.map((path) => path.replace(/^\.?\/|\/$/g, ""));
  return excludedBy(globs.flatMap((glob) => [glob, glob ? `${glob}/**` : "**"]));
}

function problemIn(value: unknown): string | null {
  const version = VERSIONED.safeParse(value).data?.version;
  if (!version) return `It must be an object with "version": ${VERSION}.`;
  if (version > VERSION) return `It has version ${version}, so it needs a newer memory-dashboard.`;
  const [issue] = CONFIG.safeParse(value).error?.issues ?? [];
  if (!issue) return null;
  if (issue.code === "unrecognized_keys") return `It has the unknown key ${JSON.stringify(issue.keys[0])}.`;
  const fault = issue.code === "invalid_type" ? `it must be of type ${issue.expected}` : issue.message;
  return `${issue.path.join(".")} is wrong: ${fault}.`;
}

/** Null when the checkout has none. */
export function readTeamConfig(checkout: string): TeamConfig | null {
  const file = join(checkout, ".claude", "memory-dashboard.json");
  const unused = (problem: string) => ({ file, problem, off: [] });
  const real = realPath(file);
  const source = readTextFile(file, real, null, (read) => read);
  if (!source) return null;
  if (!isWithin([checkout], real)) return unused("It is a link that leads out of the repository.");
  if (source.problem) return unused(source.problem);
  let value: unknown;
  try {
    value = JSON.parse(source.text);
  } catch {
    return unused("It is not valid JSON.");
  }
  const problem = problemIn(value);
  if (problem) return unused(problem);
  const off = CONFIG.parse(value).off?.map(({ rules, paths }) => ({ rules, covers: covering(paths) })) ?? [];
  return { file, problem: null, off };
}
