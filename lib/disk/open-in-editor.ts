import { spawn } from "node:child_process";
import { basename, delimiter, isAbsolute, join } from "node:path";
import { UserError } from "@/lib/memory/errors";
import { statOf } from "./look";

const TERMINAL_EDITOR = /^(?:n?vim?|nano|pico|emacs|hx|helix|micro|kak|joe|ed|editor)$/;

/** Opens a file in the user's editor. No shell is involved, so the file's name is only ever an argument. */
export async function openInEditor(file: string, variables: Record<string, string | undefined>): Promise<void> {
  const onPath = (name: string) =>
    variables.PATH?.split(delimiter).some((dir) => isAbsolute(dir) && statOf(join(dir, name))?.isFile());
  const chosen = [variables.VISUAL, variables.EDITOR]
    .map((command = "") => (statOf(command)?.isFile() ? [command] : command.trim().split(/\s+/)))
    .find(([program]) => program && !TERMINAL_EDITOR.test(basename(program)));
  const [program, ...args] = chosen ?? ["code", "cursor", "zed", "subl"].filter(onPath).slice(0, 1);
  if (program && (await starts(program, [...args, file]))) return;

  // The system would run a script rather than show it.
  if (!/\.(?:md|txt)$/i.test(file))
    throw new UserError("bad-request", `No editor found for ${file}. Set VISUAL to yours.`);
  const { default: open } = await import("open");
  (await open(file)).on("error", () => {});
}

const starts = (program: string, args: string[]) =>
  new Promise<boolean>((resolve) => {
    const child = spawn(program, args, { detached: true, stdio: "ignore" });
    child
      .on("spawn", () => resolve(true))
      .on("error", () => resolve(false))
      .unref();
  });
