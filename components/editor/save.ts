import { performOrThrow } from "@/components/data/perform";
import type { Content, Draft, EditTarget } from "@/lib/memory/draft";

const options = { message: "Saved. Claude sees the change in its next conversation." };
const wordsIn = ({ title, hook }: Content) => ({ title, hook });

/** Null when the user turned down the preview. `path` is that of a note just created. */
export async function saveDraft(target: EditTarget, { base, mine }: Draft): Promise<{ path?: string } | null> {
  const file = { text: mine.text, version: base.version };
  switch (target.kind) {
    case "new": {
      const input = { folderId: target.folderId, text: mine.text, entry: wordsIn(mine) };
      return (await performOrThrow("saveNewNote", input, options))?.result ?? null;
    }
    case "note": {
      const entry = { before: wordsIn(base), after: wordsIn(mine) };
      return (await performOrThrow("saveNote", { ...target, ...file, entry }, options)) && {};
    }
    case "index":
      return (await performOrThrow("saveIndex", { ...target, ...file }, options)) && {};
    case "instruction":
      return (await performOrThrow("saveInstruction", { ...target, ...file }, options)) && {};
  }
}
