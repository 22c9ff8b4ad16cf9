// What a shell command may change, as far as can be told without running it.
import { resolve } from "node:path";
import { type Environment, expandHome } from "@/lib/disk/environment";

/** A word of a command that may be a path, and whether the command's output goes there. */
interface NamedPath {
  path: string;
  isWrittenTo: boolean;
}

/** A redirection, what parts two commands, or a word. */
const TOKEN = /(\d?>(?:&\d|\|)?)|([;&|()\n])|(?:"[^"\n]*"|'[^'\n]*'|\\ |[^\s"';&|<>()])+/g;
const ONLY_READS = new Set(["cat", "cd", "echo", "grep", "head", "ls", "rg", "stat", "tail", "wc"]);
/** The program is the word after one of these. */
const LEAD_INS = new Set(["{", "command", "do", "else", "sudo", "then"]);
const MOST_PATHS = 100;
const LONGEST_PATH = 4096;

/** None if it only reads: what another conversation writes meanwhile must not be laid at its door. */
export function pathsIn(command: string, cwd: string, { home, variables }: Environment): NamedPath[] {
  const written = new Set<string>();
  const named = new Set<string>();
  const values = new Map<string, string>();
  let mayWrite = /\$\(|`/.test(command);
  let dir = cwd;
  let program = "";
  let isAfterArrow = false;

  const pathOf = (word: string) => {
    // Git Bash writes C:\Users as /c/Users.
    const native = /^[a-z]:\\/i.test(cwd) ? word.replace(/^\/([a-z])\//i, "$1:/") : word;
    return resolve(dir, expandHome(native, home));
  };

  const addTo = (paths: Set<string>, word: string) => {
    if (paths.size < MOST_PATHS) paths.add(pathOf(word));
  };

  for (const [token, arrow, separator] of command.matchAll(TOKEN)) {
    const isRedirected = isAfterArrow;
    isAfterArrow = Boolean(arrow) && !token.includes("&");
    if (separator) program = "";
    if (arrow || separator) continue;

    const word = token
      .replace(/["']|\\(?= )/g, "")
      .replace(/\$\{?(\w+)\}?/g, (whole, name) => values.get(name) ?? variables[name] ?? whole);
    if (word.length > LONGEST_PATH) continue;
    // As in `DIR=path` and `--output=path`.
    const [, name, value = word] = /^([\w-]+)=(.*)/.exec(word) ?? [];
    if (name) values.set(name, value);

    if (isRedirected || (program === "tee" && !word.startsWith("-"))) {
      if (word !== "/dev/null") addTo(written, word);
    } else if (program === "cd") {
      dir = pathOf(word);
      addTo(named, dir);
    } else if (/[\\/]|\.md$/.test(value)) addTo(named, value);

    if (program || name || isRedirected || LEAD_INS.has(word)) continue;
    program = word;
    mayWrite ||= !ONLY_READS.has(program);
  }
  const paths = new Set(mayWrite ? [...written, ...named] : written);
  return [...paths].map((path) => ({ path, isWrittenTo: written.has(path) }));
}
