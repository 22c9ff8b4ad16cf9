// A note's bytes do not change when it is archived. Links to it follow at once; its own are mended when it returns.

import { fileIn } from "@/lib/changes/folder-file";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { liveLinks } from "@/lib/memory/index/entries";
import { findNote } from "@/lib/memory/lookup";
import { encodeLinkTarget, type Link } from "@/lib/memory/markdown/links";
import { linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { relativeTo, stemOf } from "@/lib/memory/paths";
import { replaceSpans } from "@/lib/memory/text/text";
import type { Steps } from "@/lib/memory/util/steps";

/** By a note's old path: its new one. */
export type Moves = Map<string, string>;

/** The target of a link in the file `from` that led to `old` and is to lead to `now`, spelled as it was where possible. */
export function respelled({ kind, target }: Link, from: string, old: string, now: string): string {
  const [, written = "", anchor = ""] = (old.includes("#") ? null : /^([^#]*)(.*)$/.exec(target)) ?? ["", target];
  if (kind === "wiki") {
    const byFileName = written === stemOf(old) || `${written}.md` === old;
    return byFileName && written !== stemOf(now) ? stemOf(now) + anchor : target;
  }
  // `./old.md` and `/home/ana/memory/old.md` keep their beginning.
  const isFromTop = !from.includes("/") || /^[/~]/.test(written);
  const keepsLead = isFromTop && (written === old || written.endsWith(`/${old}`));
  const path = keepsLead ? now : relativeTo(from, now);
  const lead = keepsLead ? written.slice(0, -old.length) : "";
  return lead + (kind === "mention" || written.includes(" ") ? path : encodeLinkTarget(path)) + anchor;
}

export function retarget(text: string, targetOf: (link: Link) => string): string {
  return replaceSpans(
    text,
    liveLinks(text).map((link) => ({ ...link.targetSpan, text: targetOf(link) })),
  );
}

/** Makes the links in the index and the notes follow, except in the files that `stays` names. Their dates stay. */
export function* followMoves(plan: PlanBuilder, folder: Folder, moves: Moves, stays: (path: string) => boolean): Steps {
  for (const path of [INDEX_NAME, ...folder.notes.map((note) => note.path)]) {
    const source = path === INDEX_NAME ? folder.index : findNote(folder, path);
    if (!source || moves.has(path) || stays(path)) continue;
    yield;
    const targetOf = (link: Link) => {
      const old = linkedPath(folder, path, link) ?? "";
      const now = moves.get(old);
      // The bare name of an archived note must not come to point at it, and is right again when the note returns.
      const isBareName = link.kind === "mention" && (path === INDEX_NAME || link.target === now);
      const isByName = link.kind === "wiki" && findNote(folder, old)?.name === link.target;
      if (!now || isByName || (isBareName && !link.target.includes("/"))) return link.target;
      return respelled(link, path, old, now);
    };
    if (linksOf(source).every((link) => targetOf(link) === link.target)) continue;
    if (source.encoding === "windows-1252") plan.notice(`${source.file} is read-only, so its links cannot follow.`);
    else plan.edit(fileIn(folder, path), (text) => retarget(text, targetOf));
  }
}
