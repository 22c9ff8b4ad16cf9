// A restricted run ignores every settings file, so what it must keep from them is handed to it.
import { dirname, join } from "node:path";
import { excludedBy } from "@/lib/disk/client/excludes";
import { isObject, settingsFiles } from "@/lib/disk/client/settings-files";
import type { Environment } from "@/lib/disk/environment";
import { realPath } from "@/lib/disk/files/look";
import { Scan } from "@/lib/disk/model/scan";
import { projectRoot } from "@/lib/disk/repository";
import { isWindowsPath } from "@/lib/memory/paths";

/** A repository's settings could use these to run a program, or to send the conversation elsewhere. */
const ONLY_THE_USERS = ["apiKeyHelper", "env", "model"];
const CLIENTS_PRIVATE_FILES = [".credentials.json", ".claude.json", "settings.json"];

/** As a rule spells an absolute path: `//home/ana`, `//c/Users/ana`. A `?` stands in for what a pattern would misread. */
function patternOf(path: string): string {
  const forward = isWindowsPath(path)
    ? path.replaceAll("\\", "/").replace(/^([a-z]):/i, (_, drive) => `/${drive.toLowerCase()}`)
    : path;
  return `/${forward.replace(/[\\*[\](){}]| $/g, "?")}`;
}

const textsIn = (list: unknown) => (Array.isArray(list) ? list.filter((item) => typeof item === "string") : []);

/** Nobody is there to ask, so a read that needs the user's consent is denied too. */
function denyRules(permissions: unknown, base: string): string[] {
  if (!isObject(permissions)) return [];
  const rules = [...textsIn(permissions.deny), ...textsIn(permissions.ask).filter((rule) => rule.startsWith("Read("))];
  // `Read(/secrets)` starts from the place of its own settings, which the client no longer knows once it is copied.
  return rules.map((rule) => rule.replace(/^(Read|Grep|Glob)\(\/(?!\/)/, (_, tool) => `${tool}(${patternOf(base)}/`));
}

export interface RunPlace {
  /** Where Claude starts. */
  dir: string;
  configDir: string;
}

/** `denied` are files and directories that must not be read. `unread` are the settings files that could not be used. */
export function runSettings(env: Environment, { dir, configDir }: RunPlace, denied: string[]) {
  const files = settingsFiles(new Scan(env, []), configDir, { dir, root: projectRoot(dir) });
  const own = join(configDir, "settings.json");
  const settings: Record<string, unknown> = { disableAllHooks: true, autoMemoryEnabled: false };
  // Our history keeps old versions of notes, secrets and all. Both directories may lie inside a repository.
  const alwaysDenied = [env.stateDir, ...CLIENTS_PRIVATE_FILES.map((name) => join(configDir, name))].map(realPath);
  const deny = [...denied, ...alwaysDenied].flatMap((path) => [
    `Read(${patternOf(path)})`,
    `Read(${patternOf(path)}/**)`,
  ]);
  for (const { file, isManaged, values } of files) {
    const given = values as Record<string, unknown>;
    const bases = file === own || isManaged ? [dirname(file)] : [dir, dirname(dirname(file))];
    deny.push(...bases.flatMap((base) => denyRules(given.permissions, base)));
    if (file === own) for (const key of ONLY_THE_USERS) settings[key] = given[key];
  }
  return {
    settings: { ...settings, permissions: { deny: [...new Set(deny)] } },
    unread: files.flatMap(({ file, problem }) => (problem ? { file, problem } : [])),
  };
}

/** Gives a test for whether a run in this place would be denied a file. */
export function deniedBySettings(env: Environment, place: RunPlace): (file: string) => boolean {
  const globs = runSettings(env, place, []).settings.permissions.deny.flatMap((rule) => {
    const pattern = /^Read\((.+?)\/?\)$/.exec(rule)?.[1];
    if (!pattern) return [];
    const relative = pattern.replace(/^\.\//, "");
    // As in .gitignore, a bare name matches at any depth.
    let glob = `${patternOf(place.dir)}/${relative.includes("/") ? "" : "**/"}${relative}`;
    if (pattern.startsWith("//")) glob = pattern;
    if (pattern.startsWith("~/")) glob = patternOf(realPath(env.home)) + pattern.slice(1);
    return [glob.slice(1), `${glob.slice(1)}/**`];
  });
  const matches = excludedBy(globs);
  return (file) => matches(patternOf(file).slice(1));
}
