import { liveLinks } from "@/lib/memory/index/entries";
import { encodeLinkLabel, encodeLinkTarget, type Link, labelSpanOf } from "@/lib/memory/markdown/links";
import { type LinkScope, linkedPath } from "@/lib/memory/markdown/resolve-link";
import { baseName, relativeTo, stemOf } from "@/lib/memory/paths";
import { replaceSpans } from "@/lib/memory/text/text";
import { memoize } from "@/lib/memory/util/memoize";

/** By a note's old path: its new path, and its new `name` if that changes too. */
export type Renames = Map<string, { path: string; name?: string }>;

const namesOf = memoize((notes: LinkScope["notes"]) => new Map(notes.map(({ path, name }) => [path, name])));

/** The text of the folder's file `from`, with its links following the renames. `from` may be among them. */
export function relink(text: string, folder: LinkScope, from: string, renames: Renames): string {
  const newFrom = renames.get(from)?.path ?? from;
  const edits = liveLinks(text).flatMap((link) => {
    const old = linkedPath(folder, from, link);
    if (!old) return followOutwards(link, from, newFrom);
    const now = renames.get(old) ?? { path: old };
    if (link.kind === "wiki") {
      const name = renames.has(old) ? namesOf(folder.notes).get(old) : null;
      return renames.has(old) ? followWiki(link, { path: old, name }, now) : [];
    }
    const relative = relativeTo(newFrom, now.path);
    if (relative === relativeTo(from, old)) return [];
    if (link.kind === "mention") return [{ ...link.targetSpan, text: relative }];
    const anchor = old.includes("#") ? "" : (/#.*/.exec(link.target)?.[0] ?? "");
    const dot = link.target.startsWith("./") && !relative.startsWith(".") ? "./" : "";
    const target = { ...link.targetSpan, text: dot + encodeLinkTarget(relative) + anchor };
    const label = { ...labelSpanOf(text, link), text: encodeLinkLabel(baseName(now.path)) };
    return link.label === baseName(old) && text[link.start] === "[" ? [label, target] : [target];
  });
  return replaceSpans(text, edits);
}

/** A link out of the folder needs one `../` more or less for each level that its note moves. */
function followOutwards(link: Link, from: string, newFrom: string) {
  const toTop = (path: string) => "../".repeat(path.split("/").length - 1);
  if (link.kind !== "file" || !link.target.startsWith(`${toTop(from)}../`)) return [];
  return [{ ...link.targetSpan, text: toTop(newFrom) + link.target.slice(toTop(from).length) }];
}

function followWiki(link: Link, old: { path: string; name?: string | null }, now: { path: string; name?: string }) {
  const heading = link.target === old.name ? "" : (/#.*/.exec(link.target)?.[0] ?? "");
  const byName = link.target.slice(0, link.target.length - heading.length).trim() === old.name;
  const name = now.name && !/[[\]|]/.test(now.name) ? now.name : stemOf(now.path);
  if (byName) return now.name && now.name !== old.name ? [{ ...link.targetSpan, text: name + heading }] : [];
  return [{ ...link.targetSpan, text: stemOf(now.path) + heading }];
}
