import { maskSecrets } from "@/lib/audit/secrets/secrets";
import { bodyText, isMarkdown } from "@/lib/audit/shared/note-kinds";
import { factSources, instructionSources, instructionsOf, noteSource, type Source } from "@/lib/audit/shared/sources";
import { inTurns } from "@/lib/disk/in-slices";
import { getFolder, getNote } from "@/lib/memory/lookup";
import type { Folder, InstructionFile, Model } from "@/lib/memory/model";
import { baseName, stemOf } from "@/lib/memory/paths";
import { compare } from "@/lib/memory/similarity/compare";
import { nearestAmong } from "@/lib/memory/similarity/pairs";
import { plainText, shorten } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

const MOST_NOTES = 3;
const MOST_LINES = 2;
const OPENING_CHARS = 600;
const EXCERPT = 200;

const proseOf = (source: Source) =>
  source.kind === "note" ? bodyText(source.file).slice(0, OPENING_CHARS) : source.block.text;

/** A note's reasons would hide how close its rule is to a one-line instruction. */
function gistOf(source: Source): string {
  if (source.kind !== "note") return source.block.text;
  const [rule = ""] = proseOf(source).split(/\n\*\*(?:Why|Por|Motivo)/);
  return `${source.file.name ?? ""}\n${source.file.description ?? ""}\n${rule}`;
}

const searchIn = memoize((folder: Folder) =>
  memoize((instructions: InstructionFile[]) => {
    const notes = folder.notes.filter(isMarkdown).map(noteSource);
    return inTurns(
      nearestAmong([...notes, ...factSources(folder), ...instructionSources(folder, instructions)], gistOf),
    );
  }),
);

function relationOf(own: Source, other: Source) {
  const comparison = compare(proseOf(own), proseOf(other));
  if (comparison.relation === "may-contradict" && comparison.isClear) return comparison;
  return comparison.relation === "same" ? comparison : null;
}

async function itemOf(own: Source, source: Source) {
  const { kind, file } = source;
  const comparison = relationOf(own, source);
  const words =
    kind === "note" ? (comparison?.proof?.[1].text ?? file.description ?? proseOf(source)) : proseOf(source);
  return {
    kind,
    file: file.file,
    path: kind === "note" ? file.path : null,
    line: kind === "note" ? undefined : source.block.line,
    title: kind === "note" ? (file.name ?? stemOf(file.path)) : baseName(file.file),
    excerpt: shorten(plainText(await maskSecrets(words, file.text)), EXCERPT),
    relation: comparison?.relation ?? "overlapping",
  };
}

/** The few notes, and the few lines of the index and the instruction files, that are nearest to a note. */
export async function relatedView(model: Model, folderId: string, path: string) {
  const folder = getFolder(model, folderId);
  const note = getNote(folder, path);
  if (!isMarkdown(note)) return [];
  const own = noteSource(note);
  const near = (await searchIn(folder)(instructionsOf(model, folder)))(own);
  const notes = near.filter(({ kind }) => kind === "note").slice(0, MOST_NOTES);
  const lines = near.filter(({ kind }) => kind !== "note").slice(0, MOST_LINES);
  return Promise.all([...notes, ...lines].map((source) => itemOf(own, source)));
}
