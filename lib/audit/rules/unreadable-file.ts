import type { Report, Rule } from "@/lib/audit/rule";
import { settingsInUse } from "@/lib/audit/shared/across-projects";
import { filesOf, instructionFiles } from "@/lib/memory/lookup";
import type { TextFile } from "@/lib/memory/model";
import { isMarkdownPath } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

/** A file that waits to be trusted is unread by us, not by Claude. */
const check = ({ file, problem, untrustedTarget }: TextFile): Report[] =>
  problem ? [{ file, message: problem, severity: untrustedTarget ? "info" : "warning" }] : [];

export const unreadableFile: Rule = {
  id: "unreadable-file",
  severity: "warning",
  heading: (count) => `${plural(count, "file")} could not be read`,
  why: "It was not checked, and Claude may not be able to read it either.",
  folder: (folder) => [
    ...folder.problems.map(
      (message): Report => ({ file: folder.path, message, severity: folder.trusted ? "warning" : "info" }),
    ),
    // An application's own folder may well hold files that are not text.
    ...filesOf(folder).flatMap((file) => (isMarkdownPath(file.file) ? check(file) : [])),
  ],
  model: (model) => [
    ...[...instructionFiles(model).values()].flatMap(check),
    ...settingsInUse(model, ({ unreadable }) => unreadable.map(({ file, cause }) => ({ file, message: cause }))),
  ],
};
