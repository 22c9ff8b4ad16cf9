import type { Rule } from "@/lib/audit/rule";
import { badFrontmatter } from "./bad-frontmatter";
import { blankFrontmatter } from "./blank-frontmatter";
import { conflictCopy } from "./conflict-copy";
import { contradiction } from "./contradiction";
import { deadLink } from "./dead-link";
import { duplicateEntry } from "./duplicate-entry";
import { duplicateNote } from "./duplicate-note";
import { emptyIndex } from "./empty-index";
import { emptyNote } from "./empty-note";
import { encoding } from "./encoding";
import { entryDrift } from "./entry-drift";
import { failedOpen } from "./failed-open";
import { feedbackWithoutWhy } from "./feedback-without-why";
import { goneName } from "./gone-name";
import { gonePath } from "./gone-path";
import { ignoredDirectory } from "./ignored-directory";
import { inProgress } from "./in-progress";
import { indexNearLimit } from "./index-near-limit";
import { indexOverflow } from "./index-overflow";
import { indexWrongCase } from "./index-wrong-case";
import { largeNote } from "./large-note";
import { loadedTwice } from "./loaded-twice";
import { longEntry } from "./long-entry";
import { longInstructions } from "./long-instructions";
import { memoryOff } from "./memory-off";
import { mergeMarkers } from "./merge-markers";
import { missingDescription } from "./missing-description";
import { missingImport } from "./missing-import";
import { missingProject } from "./missing-project";
import { noHook } from "./no-hook";
import { openedPastCut } from "./opened-past-cut";
import { pastDeadline } from "./past-deadline";
import { relativeDate } from "./relative-date";
import { repeatsInstructions } from "./repeats-instructions";
import { secret } from "./secret";
import { strandedFolder } from "./stranded-folder";
import { strayMemory } from "./stray-memory";
import { superseded } from "./superseded";
import { unclearDate } from "./unclear-date";
import { unindexedNote } from "./unindexed-note";
import { unknownType } from "./unknown-type";
import { unreadableFile } from "./unreadable-file";

/** Findings of one severity are listed in this order, and repairs are applied in it. */
export const RULES: Rule[] = [
  secret,
  indexWrongCase,
  encoding,
  mergeMarkers,
  badFrontmatter,
  blankFrontmatter,
  deadLink,
  failedOpen,
  indexOverflow,
  emptyIndex,
  unindexedNote,
  openedPastCut,
  missingProject,
  strandedFolder,
  indexNearLimit,
  memoryOff,
  ignoredDirectory,
  strayMemory,
  missingImport,
  unreadableFile,
  conflictCopy,
  contradiction,
  entryDrift,
  superseded,
  duplicateNote,
  repeatsInstructions,
  duplicateEntry,
  loadedTwice,
  pastDeadline,
  inProgress,
  gonePath,
  goneName,
  relativeDate,
  largeNote,
  emptyNote,
  missingDescription,
  noHook,
  longEntry,
  longInstructions,
  feedbackWithoutWhy,
  unknownType,
  unclearDate,
];
