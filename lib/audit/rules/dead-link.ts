import type { Fix } from "@/lib/audit/finding";
import type { FolderContext, Report, Rule } from "@/lib/audit/rule";
import { namesDocument, namesNote, notesCitedIn } from "@/lib/audit/shared/cited-notes";
import { hasFile } from "@/lib/audit/shared/note-kinds";
import { renamedNote } from "@/lib/audit/shared/renamed-note";
import { isInDiary } from "@/lib/audit/shared/standing";
import { removeLinksIn } from "@/lib/changes/notes/delete-notes";
import { entriesOf, liveLinks } from "@/lib/memory/index/entries";
import { LIMITS } from "@/lib/memory/limits";
import { findNote } from "@/lib/memory/lookup";
import { encodeLinkTarget, type Link } from "@/lib/memory/markdown/links";
import { linkedPath, linksOf, resolveLink } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, type TextFile } from "@/lib/memory/model";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { baseName, isMarkdownPath, joinRelative, relativeTo } from "@/lib/memory/paths";
import { replaceSpans } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";

const HAS_LINK = /\.md(?:[)#>]| ["'(])/;

const isSame = (a: Link) => (b: Pick<Link, "kind" | "target">) => a.kind === b.kind && a.target === b.target;

function repoint(file: string, link: Link, to: string, kind: Fix["kind"]): Fix {
  const target = link.kind === "mention" ? to : encodeLinkTarget(to) + (/#.*/.exec(link.target)?.[0] ?? "");
  return {
    kind,
    label: `Point it at ${to}`,
    apply(plan) {
      const edit = ({ targetSpan }: Link) => ({ ...targetSpan, text: target });
      plan.edit(file, (text) => replaceSpans(text, liveLinks(text).filter(isSame(link)).map(edit)));
      return `Point a link at ${to}`;
    },
  };
}

function remove(file: string, link: Link, isEntry: boolean): Fix {
  return {
    kind: "choice",
    label: isEntry ? "Remove the entry" : "Remove the link",
    apply(plan) {
      removeLinksIn(plan, file, { isTarget: isSame(link), isOther: (other) => other.kind === "file" });
      return `Remove the link to ${link.target}`;
    },
  };
}

function check(folder: Folder, source: TextFile, from: string, context: FolderContext): Report[] {
  if (linksOf(source).every(({ target }) => findNote(folder, joinRelative(from, target) ?? ""))) return [];
  const pointers = new Map(
    entriesOf(source).flatMap(({ pointer }) => (pointer ? [[pointer.link.start, pointer] as const] : [])),
  );
  // A bare name is a link only in a list whose other bare names are notes.
  const listsByName = [...pointers.values()].some(
    ({ link }) => link.kind === "mention" && linkedPath(folder, from, link),
  );
  const isListed = (link: Link) => listsByName && pointers.has(link.start) && /^[^A-Z/][^/]*$/.test(link.target);
  const isNamed = (link: Link) => from === INDEX_NAME && namesNote(folder, source, link);
  const isLink = (link: Link) => link.kind === "file" || (link.kind === "mention" && (isListed(link) || isNamed(link)));

  const bodyStart = source === folder.index ? source.text.length - bodyOf(source.text).length : 0;
  const dead: { link: Link; path: string }[] = [];
  for (const link of liveLinks(source.text)) {
    if (!isLink(link) || link.start < bodyStart) continue;
    const target = resolveLink(folder, from, { kind: "file", target: link.target });
    if (target.to !== "nothing" || !isMarkdownPath(target.path) || linkedPath(folder, from, link)) continue;
    if (link.kind === "mention" && namesDocument(context, link.target)) continue;
    const isRepeat = link.kind === "mention" && dead.some(({ path }) => path === target.path);
    if (!isRepeat && !context.inRepository(target.path)) dead.push({ link, path: target.path });
    if (dead.length === LIMITS.findingsPerFile) break;
  }
  return dead.map(({ link, path }) => {
    const pointer = pointers.get(link.start);
    const renamed = renamedNote(folder, { path, title: link.label, hook: pointer?.hook ?? "" });
    const to = renamed && renamed.note.path !== from ? relativeTo(from, renamed.note.path) : null;
    const repair = to ? [repoint(source.file, link, to, renamed?.sure ? "repair" : "choice")] : [];
    // In a note's prose, a link is as likely to mean a file of some repository. A diary or an archive is no loss.
    const matters = from === INDEX_NAME && !isInDiary(folder, link.line) && !path.startsWith("archive/");
    const isInProse = link.kind === "mention" && !pointer;
    const fault = isInProse ? `It names ${path}, which is not there.` : `The link to ${path} leads nowhere.`;
    return {
      file: source.file,
      line: link.line,
      key: link.target,
      severity: matters || renamed?.sure ? "warning" : "info",
      message: `${fault}${to ? ` It was probably renamed to ${to}.` : ""}`,
      fixes: isInProse ? repair : [...repair, { ...remove(source.file, link, pointer !== undefined), unlinks: path }],
    };
  });
}

function checkInstructions(folder: Folder, context: FolderContext): Report[] {
  return context.instructions.flatMap((file) =>
    notesCitedIn(folder, file)
      .filter(({ link, path }) => !hasFile(folder, path) && !context.inRepository(link.target))
      .filter(({ link }) => link.kind !== "mention" || !namesDocument(context, link.target))
      .map(({ link, path }) => ({
        file: file.file,
        line: link.line,
        key: link.target,
        message: `${baseName(file.file)} cites the note ${path}, which is not there.`,
      })),
  );
}

export const deadLink: Rule = {
  id: "dead-link",
  severity: "warning",
  heading: (count) => `${plural(count, "link leads", "links lead")} nowhere`,
  why: "Claude tries to open the file, finds nothing, and goes on without what the note said.",
  folder: (folder, context) => [
    ...(folder.index ? check(folder, folder.index, INDEX_NAME, context) : []),
    ...folder.notes.flatMap((note) => (HAS_LINK.test(note.text) ? check(folder, note, note.path, context) : [])),
    ...checkInstructions(folder, context),
  ],
};
