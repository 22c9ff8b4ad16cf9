// What a page fetches when the user opens one thing.
import { maskKnown, maskSecrets, secretsOf, valuesOf } from "@/lib/audit/secrets/secrets";
import { getInstruction } from "@/lib/changes/save/save-instruction";
import { clientFields } from "@/lib/memory/client/client-fields";
import { memoryText } from "@/lib/memory/client/what-loads";
import { indexFormatOf } from "@/lib/memory/conventions";
import { backlinksOf, reachOf } from "@/lib/memory/index/reach";
import { getNote } from "@/lib/memory/lookup";
import type { Folder, Model, TextFile } from "@/lib/memory/model";
import { countLines } from "@/lib/memory/text/text";
import { estimateTokens } from "@/lib/memory/text/words";

async function fileDetail(source: TextFile) {
  const { file, realFile, text, version, size, mtimeMs, encoding, problem, untrustedTarget } = source;
  const secrets = valuesOf(await secretsOf(source));
  return { file, realFile, text, secrets, version, size, mtimeMs, encoding, problem, untrustedTarget };
}
export type FileDetail = Awaited<ReturnType<typeof fileDetail>>;

export async function folderDetail(folder: Folder) {
  const { index } = folder;
  return {
    index: index && {
      ...(await fileDetail(index)),
      cutAt: index.load.cutAt,
      cutColumn: index.load.cutColumn,
      strippedLines: index.load.strippedLines,
    },
    format: indexFormatOf(folder),
    /** The list that Claude builds when there is no index. */
    generated: index || folder.kind === "custom" ? "" : await maskSecrets(memoryText(folder)),
  };
}

export async function noteDetail(folder: Folder, path: string) {
  const note = getNote(folder, path);
  const { name, description, type, modifiedMs, modifiedFrom, warnings } = note;
  const reach = reachOf(folder).get(path) ?? { reach: "none" as const };
  const entry = reach.line && folder.index?.text.split("\n", reach.line).at(-1);
  return {
    ...(await fileDetail(note)),
    name,
    description,
    type,
    modifiedMs,
    modifiedFrom,
    warnings,
    ...reach,
    /** The index line that points to it, with the index's secrets masked. */
    entry: entry && folder.index ? maskKnown(entry, await secretsOf(folder.index)) : null,
    claudeReads: clientFields(note.text),
    backlinks: backlinksOf(folder, path).map((other) => ({ path: other.path, name: other.name })),
  };
}

export const sizeOf = (text: string) => ({ lines: countLines(text), tokens: estimateTokens(text) });

export async function instructionDetail(model: Model, file: string) {
  const instruction = getInstruction(model, file);
  return { ...(await fileDetail(instruction)), scope: instruction.scope, ...sizeOf(instruction.text) };
}
