import { basename } from "node:path";
import { realPath } from "@/lib/disk/files/look";
import { readFolder } from "@/lib/disk/model/read-folder";
import { filesOf } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Model, type TextFile } from "@/lib/memory/model";
import { isInside, isMarkdownPath } from "@/lib/memory/paths";

export type NamedFile = TextFile & { path: string };

/** A folder as it is now, with the attachments that the model leaves out because Claude does not list them. */
export function withAttachments(folder: Folder): { files: NamedFile[]; problems: string[] } {
  const whole = readFolder({ ...folder, kind: "custom" }, folder);
  return { files: filesOf(whole).map((file) => ({ path: INDEX_NAME, ...file })), problems: whole.problems };
}

/** Credentials, settings and transcripts: a link or an added folder can lead to them, and they never travel. */
export function isClientFile(model: Model, folder: Folder, realFile: string): boolean {
  if (isMarkdownPath(realFile)) return false;
  if (/^(?:\.credentials\.json|\.claude\.json.*|settings(?:\.local)?\.json)$/i.test(basename(realFile))) return true;
  return model.configDirs.some(({ path }) => {
    const config = realPath(path);
    const isInMemory =
      isInside(folder.path, realFile) && /[\\/](?:agent-)?memory(?:$|[\\/])/.test(folder.path.slice(config.length));
    return isInside(config, realFile) && !isInMemory;
  });
}
