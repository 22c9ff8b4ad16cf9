import { findProject } from "./lookup";
import { endsInFence, maskFences } from "./markdown/code-mask";
import { findLinks } from "./markdown/links";
import { resolveLink } from "./markdown/resolve-link";
import { type Folder, INDEX_NAME, type Model, type Note } from "./model";
import { bodyOf } from "./note/frontmatter";
import { stemOf, withTilde } from "./paths";
import { dayOf } from "./text/dates";
import { replaceSpans } from "./text/text";
import { oneLine, plural } from "./text/words";
import type { Steps } from "./util/steps";

const literal = (text: string) => oneLine(text).replace(/[\\`*[\]<>#|~&]|\b_|_\b/g, "\\$&");
const titleOf = (note: Note) => literal(note.name ?? stemOf(note.path));

/** Folders as one document for people to read: no frontmatter, and no link to a file that the reader lacks. It comes in pieces. */
export function* exportMarkdown(model: Model, folders: Folder[], title: string, now: number): Steps<string[]> {
  const filled = folders.filter(({ index, notes }) => index || notes.length);
  const notes = filled.reduce((sum, folder) => sum + folder.notes.length, 0);
  const blocks = [
    `# ${literal(title)}`,
    `${plural(notes, "note")} from ${plural(filled.length, "folder")}, exported on ${dayOf(now)}.`,
  ];
  for (const folder of filled) {
    const project = findProject(model, folder.projectId);
    const name = folder.agent ? `${folder.name} (agent${project ? ` in ${project.name}` : ""})` : folder.name;
    blocks.push(`## ${literal(name)}`, literal(withTilde(project?.displayPath ?? folder.path, model.home)));
    if (folder.index) blocks.push("### Index", folder.index.problem ?? embed(folder, INDEX_NAME, folder.index.text));
    for (const note of folder.notes) {
      yield;
      const facts = [note.type, `updated ${dayOf(note.writtenMs)}`, note.path].filter((fact) => fact !== null);
      blocks.push(`### ${titleOf(note)}`, `*${literal(facts.join(" · "))}*`);
      if (note.description) blocks.push(`> ${literal(note.description)}`);
      blocks.push(note.problem ? literal(note.problem) : embed(folder, note.path, note.text));
    }
  }
  return blocks.filter(Boolean).map((block, at) => `${at ? "\n" : ""}${block}\n`);
}

function embed(folder: Folder, path: string, text: string): string {
  if (!/\.(?:md|txt)$/i.test(path)) return text.trim().replace(/^/gm, "    ");
  const body = bodyOf(text);
  const labels = findLinks(body)
    .filter((link) => link.kind !== "mention" && resolveLink(folder, path, link).to !== "elsewhere")
    .filter((link, i, links) => link.start >= (links[i - 1]?.end ?? 0))
    .map((link) => ({ ...link, start: link.start - Number(body[link.start - 1] === "!"), text: `**${link.label}**` }));
  const linked = replaceSpans(body, labels);
  const headings = [...maskFences(linked).matchAll(/^#{1,6}(?= )/gm)].map(({ index, 0: marks }) => ({
    start: index,
    end: index + marks.length,
    text: "#".repeat(Math.min(marks.length + 3, 6)),
  }));
  return closeOpenBlocks(replaceSpans(linked, headings).trim());
}

/** A fence or comment that one note leaves open would swallow every note after it. */
function closeOpenBlocks(text: string): string {
  if (endsInFence(text)) {
    const closers = new Set(text.match(/`{3,}|~{3,}/g));
    return [...closers].map((closer) => `${text}\n${closer}`).find((closed) => !endsInFence(closed)) ?? text;
  }
  const prose = maskFences(text);
  return prose.lastIndexOf("<!--") > prose.lastIndexOf("-->") && /^ *<!--/m.test(prose) ? `${text}\n-->` : text;
}
