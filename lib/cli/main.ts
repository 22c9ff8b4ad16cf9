import { CommanderError } from "commander";
import { causeOf, errnoOf } from "@/lib/disk/files/fs-errors";
import { UserError } from "@/lib/memory/errors";
import { version } from "@/package.json";
import { tell } from "./print/terminal";
import { createProgram } from "./program";

// `memory-dashboard list | head` closes the pipe early, which is no failure: the command finishes, with its own status.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => errnoOf(error) === "EPIPE" || process.exit(2));
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && 2;
    return;
  }
  const { path, stack } = error as NodeJS.ErrnoException;
  if (error instanceof UserError) tell(error.message, "red");
  else tell(path ? `${path}: ${causeOf(error)}.` : `This is a bug in memory-dashboard:\n${stack ?? error}`, "red");
  process.exitCode = 2;
}

createProgram(version).parseAsync().catch(fail);
