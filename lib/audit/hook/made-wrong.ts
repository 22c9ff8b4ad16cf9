// What one write made wrong: the findings after it, less those before it.

import type { Finding } from "@/lib/audit/finding";
import type { Rule } from "@/lib/audit/rule";
import { badFrontmatter } from "@/lib/audit/rules/bad-frontmatter";
import { blankFrontmatter } from "@/lib/audit/rules/blank-frontmatter";
import { contradiction } from "@/lib/audit/rules/contradiction";
import { duplicateEntry } from "@/lib/audit/rules/duplicate-entry";
import { duplicateNote } from "@/lib/audit/rules/duplicate-note";
import { repeatsInstructions } from "@/lib/audit/rules/repeats-instructions";
import { factSources } from "@/lib/audit/shared/sources";
import type { Folder } from "@/lib/memory/model";
import { groupBy } from "@/lib/memory/util/group-by";
import { check, type FolderInView } from "./one-folder";

const FRONTMATTER = [badFrontmatter, blankFrontmatter];
const OF_A_NOTE = [...FRONTMATTER, contradiction, duplicateNote, repeatsInstructions];

/** Most writes to an index only add a pointer, which cannot contradict anything. */
function rulesForIndex(before: Folder, after: Folder): Rule[] {
  const textsOf = (folder: Folder) => factSources(folder).map((fact) => (fact.kind === "fact" ? fact.block.text : ""));
  const known = new Set(textsOf(before));
  return textsOf(after).every((text) => known.has(text)) ? [duplicateEntry] : [contradiction, duplicateEntry];
}

/** Frontmatter is mended most cheaply at once, so there a suggestion counts too. */
const isWorthSaying = ({ severity, rule }: Finding) => severity !== "info" || FRONTMATTER.some(({ id }) => id === rule);

/** What the write to `file` made wrong, of what can be judged at once. */
export async function madeWrong(before: FolderInView, after: FolderInView, file: string): Promise<Finding[]> {
  const rules = file === after.folder.index?.file ? rulesForIndex(before.folder, after.folder) : OF_A_NOTE;
  const involved = (await check(rules, after, file)).filter(
    (finding) => isWorthSaying(finding) && sidesOf(finding).some((side) => side.file === file),
  );
  const firing = rules.filter(({ id }) => involved.some(({ rule }) => rule === id));
  if (!firing.length) return [];

  const earlier = await check(firing, before, file);
  // Among three alike notes, an edit may change which two are paired.
  const copies = new Set(earlier.flatMap((old) => (old.rule === duplicateNote.id ? [old.file, old.other?.file] : [])));
  const isOldCopy = ({ rule, file, other }: Finding) =>
    rule === duplicateNote.id && copies.has(file) && copies.has(other?.file);

  // First each fault takes up its like from before. What is left may still be an old one, in a line that was reworded.
  let fresh = involved.filter((finding) => !isOldCopy(finding));
  const unmatched = new Set(earlier);
  for (const nameOf of [byLines, byFiles]) {
    const olds = groupBy([...unmatched], (old) => nameOf(old, before.folder));
    fresh = fresh.filter((finding) => {
      const old = olds.get(nameOf(finding, after.folder))?.shift();
      if (old) unmatched.delete(old);
      return !old;
    });
  }
  return fresh;
}

const sidesOf = ({ file, line, other }: Finding) => [{ file, line }, ...(other ? [other] : [])];

// A finding's id will not do for this: it changes when a write makes the other side of a pair the older.

function byFiles(finding: Finding): string {
  const files = sidesOf(finding).map(({ file }) => file);
  return [finding.rule, ...files.sort()].join("\0");
}

function byLines(finding: Finding, { index }: Folder): string {
  const lines = sidesOf(finding).map(({ file, line = 1 }) =>
    file === index?.file ? index.text.split("\n", line).at(-1) : "",
  );
  return [byFiles(finding), ...lines.sort()].join("\0");
}
