import type { FolderContext } from "@/lib/audit/rule";
import type { Link } from "@/lib/memory/markdown/links";
import { linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, type InstructionFile, type TextFile } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { memoize } from "@/lib/memory/util/memoize";

// A bare `name.md` may be any file of the repository. These tell when it is meant as a note.

const TYPED = /^(?:user|feedback|project|reference)_[^/]+$/;
const BARE = /^[^A-Z/_.][^/]*$/;
const NEAR = 80;
const LEADS_TO_NOTE =
  /(?:\b(?:see|details?|more|topic files?|notes|note(?! in)|memory|memories|veja|ver|detalhes|notas?)\b(?: (?:also|in|are|at|file|em))*|→|->)[:*\s(`]*$/i;
const MAY_BE_ABSENT =
  /\b(?:if (?:created|it exists|any|needed)|e\.g|for example|such as|like|create|be created|TBD|removed|deleted|renamed|formerly|no longer|exemplo|crie|removid[oa])\b|YYYY|xxx/i;
/** What a text was moved out of is gone on purpose. Other names of the same list may stand between. */
const ORIGIN =
  /\b(?:promoted|moved|merged|migrated|extracted|consolidated|split|(?:promovid|movid|migrad|extra[ií]d)[oa]s?)(?: here)? (?:from|out of|de)(?:[\s`*:,+&]| and | e |[\w-]+\.md)*$/i;
/** Where a repository keeps the documents that Claude knows by name alone. */
const DOCUMENT_DIRECTORIES = ["docs", ".claude", ".claude/rules", ".claude/agents", ".claude/commands"];

function wordsAround({ text }: TextFile, { start, end }: Link) {
  const before = text.slice(Math.max(0, start - NEAR), start).replace(/^[\s\S]*\n/, "");
  const after = text.slice(end, end + NEAR).replace(/\n[\s\S]*/, "");
  return { before, after, mayBeAbsent: MAY_BE_ABSENT.test(`${before} ${after}`) || ORIGIN.test(before) };
}

/** Whether a bare name is that of a document outside memory: an instruction file, or one in a usual place. */
export function namesDocument({ instructions, inRepository }: FolderContext, name: string): boolean {
  if (name.includes("/")) return false;
  if (instructions.some(({ file }) => baseName(file) === name)) return true;
  return DOCUMENT_DIRECTORIES.some((dir) => inRepository(`${dir}/${name}`));
}

/** The lines of an index on which a bare name is a note that is there. */
const linesNamingNotes = memoize((folder: Folder) => {
  const links = folder.index ? linksOf(folder.index) : [];
  const isNote = (link: Link) => (linkedPath(folder, INDEX_NAME, link) ?? INDEX_NAME) !== INDEX_NAME;
  return new Set(links.filter((link) => link.kind === "mention" && isNote(link)).map(({ line }) => line));
});

/** Whether a name in the prose or a table of an index is that of a note. */
export function namesNote(folder: Folder, index: TextFile, link: Link): boolean {
  if (!BARE.test(link.target)) return false;
  const { before, after, mayBeAbsent } = wordsAround(index, link);
  if (mayBeAbsent) return false;
  const lines = linesNamingNotes(folder);
  const isCell = /\|[ `*]*$/.test(before) && /^[ `*]*\|/.test(after);
  const isAmongNotes = isCell
    ? [-2, -1, 0, 1, 2].some((step) => lines.has(link.line + step))
    : lines.has(link.line) && /\.md`?(?:,| and| e) `?$/.test(before);
  return TYPED.test(link.target) || isAmongNotes || LEADS_TO_NOTE.test(before);
}

/** The notes of this folder that an instruction file cites, by the paths that they would have in it. */
export function notesCitedIn(folder: Folder, file: InstructionFile): { link: Link; path: string }[] {
  const isOwn = file.scope === "project" || file.scope === "local";
  const dir = `${folder.path.split(/[\\/]/).slice(-2).join("/")}/`;
  return linksOf(file).flatMap((link) => {
    const { kind, target } = link;
    if (kind === "wiki" || /[A-Z]{4}|[<{*]/.test(target.replace(/.*\//, ""))) return [];
    const short = isOwn && !folder.agent ? /^(?:(?:\.\/)?(?:\.claude\/)?memory\/(.+)|([^/]+))$/.exec(target) : null;
    const { before, mayBeAbsent } = wordsAround(file, link);
    const isNamedAsNote =
      TYPED.test(target) || (BARE.test(target) && /\bmem[oó]r(?:y|ia)(?: note| file)?[:\s`(]*$/i.test(before));
    const path = target.includes(dir) ? target.split(dir)[1] : (short?.[1] ?? (isNamedAsNote ? short?.[2] : undefined));
    return path && !mayBeAbsent ? { link, path } : [];
  });
}
