import { createHash } from "node:crypto";
import { join, sep } from "node:path";
import { slug } from "./world.mjs";

/** What the real client sent for each case, written by `npm run test:client -- --record`. */
export const ANSWERS_FILE = join(import.meta.dirname, "answers.json");

function summary(index) {
  if (index.length <= 300) return index;
  const digest = createHash("sha256").update(index).digest("hex").slice(0, 16);
  return `${index.split("\n").length} lines, ${index.length} units, sha256 ${digest}`;
}

/** The client does not say which managed settings file its `claudeMd` text is from. */
export const asClientNames = (file) => (/managed-settings\b.*\.json$/.test(file) ? "<managed-settings>" : file);

/** A context without what differs between runs and machines, and with a long index summed up. */
export function toAnswer({ folder, index, instructions }, world, { unordered }) {
  const portable = (path) =>
    path
      .replace(world.root, "")
      .replaceAll(sep, "/")
      .replace(/[\w-]{200}-\w+/, "LONG-SLUG")
      .replace(slug(world.root), "");
  const files = instructions.map(asClientNames).map(portable);
  return { folder: folder && portable(folder), index: summary(index), instructions: unordered ? files.sort() : files };
}
