import { mayBeHeldOpen } from "@/lib/disk/system/system";
import { messageOf, UserError } from "@/lib/memory/errors";

export const errnoOf = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code;

export const isAbsent = (error: unknown) => errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR";

const CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  EBUSY: "another program has it open",
  EDQUOT: "the disk quota is used up",
  EEXIST: "something else is already there",
  EFBIG: "the file is larger than the system allows",
  EIO: "the disk reported an error",
  EISDIR: "it is a directory",
  ELOOP: "it is a symlink loop",
  ENAMETOOLONG: "the name is too long",
  ENOENT: "it does not exist",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a directory",
  EROFS: "the disk is read-only",
};

/** A file system error in plain words, to follow a colon. */
export function causeOf(error: unknown): string {
  if (mayBeHeldOpen(error)) return "another program has it open, or you may not change it";
  return CAUSES[errnoOf(error) ?? ""] ?? messageOf(error);
}

export function writeError(file: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const errno = errnoOf(error) ?? "";
  const isFull = errno === "ENOSPC" || errno === "EDQUOT";
  const code = isFull ? "disk-full" : ["EACCES", "EPERM", "EROFS"].includes(errno) ? "forbidden" : "write-failed";
  return new UserError(code, `Could not write ${file}: ${causeOf(error)}.`);
}
