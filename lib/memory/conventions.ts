import type { IndexFormat } from "./index/budget";
import { entriesOf } from "./index/entries";
import type { EntryStyle } from "./index/entry-words";
import { type Folder, NOTE_TYPES } from "./model";
import { readRuleForm } from "./note/rule-form";
import { ENGLISH_LABELS, type RuleLabels } from "./note/rule-labels";
import { isInArchive, stemOf } from "./paths";
import { memoize } from "./util/memoize";

/** How a folder's own files are written, so that what we add looks at home. */
export interface Conventions extends EntryStyle, IndexFormat {
  shape: "nested" | "flat";
  /** Whether file names start with the type, as in `feedback_no-mocks.md`. */
  typePrefix: boolean;
  wordSeparator: "-" | "_";
  labels: RuleLabels;
}

const TYPE_PREFIX = new RegExp(`^(?:${NOTE_TYPES.join("|")})_`);
const SAMPLE = 40;

function commonest<T>(values: (T | undefined)[], fallback: T): T {
  const counts = new Map<T, number>([[fallback, 0]]);
  for (const value of values) if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

export const indexFormatOf = (folder: Folder): IndexFormat => ({
  agent: folder.kind === "agent",
  imported: folder.use === "imported",
  crlf: folder.index?.crlf ?? false,
});

export const conventionsOf = memoize((folder: Folder): Conventions => {
  const pointers = folder.index ? entriesOf(folder.index).filter((entry) => entry.pointer) : [];
  const stems = folder.notes.map((note) => stemOf(note.path));
  const forms = folder.notes
    .filter((note) => note.type === "feedback" || note.type === "project")
    .slice(0, SAMPLE)
    .map((note) => readRuleForm(note.text))
    .filter((form) => form.why || form.howToApply);
  const why = commonest(
    forms.map((form) => form.labels.why),
    ENGLISH_LABELS.why,
  );
  return {
    ...indexFormatOf(folder),
    bullet: commonest(
      pointers.map((entry) => /^[-*+](?= )/.exec(entry.text)?.[0]),
      "-",
    ),
    separator: commonest(
      pointers.map(({ pointer }) => (pointer?.separator.trim() ? pointer.separator : undefined)),
      " — ",
    ),
    shape: commonest(
      folder.notes.map((note) => (note.shape === "none" || isInArchive(note.path) ? undefined : note.shape)),
      "nested",
    ),
    typePrefix: stems.filter((stem) => TYPE_PREFIX.test(stem)).length * 2 > stems.length,
    wordSeparator: commonest(
      stems.map((stem) => /[-_]/.exec(stem.replace(TYPE_PREFIX, ""))?.[0] as "-" | "_" | undefined),
      "-",
    ),
    labels: forms.find((form) => form.labels.why === why)?.labels ?? ENGLISH_LABELS,
  };
});
