import { spawn } from "node:child_process";
import { basename, delimiter, isAbsolute, join } from "node:path";
import { statOf } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";
import { launchOf, programFiles } from "./system";

type Variables = Record<string, string | undefined>;

const TERMINAL_EDITOR = /^(?:n?vim?|nano|pico|emacs|hx|helix|micro|kak|joe|ed|editor)(?:\.exe|\.cmd|\.bat)?$/i;
const USUAL_EDITORS = ["code", "cursor", "zed", "subl"];

/** Opens a file in the user's editor. The file's name is only ever an argument. */
export async function openInEditor(file: string, variables: Variables): Promise<void> {
  for (const command of [variables.VISUAL, variables.EDITOR, ...USUAL_EDITORS]) {
    const [name, ...args] = wordsOf(command ?? "");
    const program = name && !TERMINAL_EDITOR.test(basename(name)) && findProgram(name, variables);
    if (program && (await starts(program, [...args, file]))) return;
  }

  // The system would run a script rather than show it.
  if (!/\.(?:md|txt)$/i.test(file))
    throw new UserError("bad-request", `No editor found for ${file}. Set VISUAL to yours.`);
  const { default: open } = await import("open");
  (await open(file)).on("error", () => {});
}

/** Splits `"C:\Program Files\Editor\edit.exe" --wait` in two. A backslash escapes only a space. */
function wordsOf(command: string): string[] {
  if (statOf(command)?.isFile()) return [command];
  const words = command.match(/(?:"[^"]*"|'[^']*'|\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, "$1$2$3"));
}

/** Never looks in the working directory, which may be a repository that someone else wrote. */
function findProgram(name: string, variables: Variables): string | undefined {
  const dirs = (variables.PATH ?? variables.Path ?? "").split(delimiter);
  const places = isAbsolute(name) ? [name] : dirs.filter(isAbsolute).map((dir) => join(dir, name));
  return places.flatMap(programFiles).find((file) => statOf(file)?.isFile());
}

const starts = (program: string, args: string[]) =>
  new Promise<boolean>((resolve) => {
    const launch = launchOf(program, args);
    spawn(launch.program, launch.args, { ...launch.options, stdio: "ignore" })
      .on("spawn", () => resolve(true))
      .on("error", () => resolve(false))
      .unref();
  });
