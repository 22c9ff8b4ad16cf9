import { generatedIndex } from "@/lib/memory/client/generated-index";
import { fold } from "@/lib/memory/fold";
import { type Entry, entriesOf, parseEntries } from "@/lib/memory/index/entries";
import { reachOf } from "@/lib/memory/index/reach";
import { findProject, instructionFiles } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { memoize } from "@/lib/memory/memoize";
import { type Folder, INDEX_NAME, type Model, type Note, type Project } from "@/lib/memory/model";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import { baseName, stemOf } from "@/lib/memory/paths";
import { searchableNote } from "@/lib/memory/searchable";
import { excerptOf, type Match, type Verdict, weigh } from "./match";
import { passagesOf } from "./passages";
import { type Term, termsIn } from "./question";

/** The entries that Claude is given or would be, by the note that each points to; the others are facts. */
const sortedEntries = memoize((folder: Folder) => {
  const all = folder.index ? entriesOf(folder.index) : parseEntries(generatedIndex(folder.notes).text);
  const [pointers, facts] = [new Map<string, Entry>(), [] as { entry: Entry; heading: string }[]];
  let heading = "";
  for (const entry of all) {
    const paths = entry.links.flatMap((link) => linkedPath(folder, INDEX_NAME, link) ?? []);
    for (const path of paths) if (!pointers.has(path)) pointers.set(path, entry);
    if (entry.kind === "heading") heading = entry.depth > 1 ? entry.text.replace(/^#+\s*/, "") : "";
    else if (folder.index && !(entry.pointer && paths.length)) facts.push({ entry, heading });
  }
  return { pointers, facts };
});

/** Why nothing in a folder reaches Claude in this project; null when its index does. */
function obstacleOf(model: Model, project: Project, folder: Folder): Verdict | null {
  if (folder.id === project.loadsFolderId) return project.settings.disabledBy ? "memory-off" : null;
  if (project.instructions.some(({ realFile }) => realFile === folder.index?.realFile)) return null;
  if (folder.agent) return "agent";
  const owners = [folder.projectId, ...folder.alsoUsedBy].map((id) => findProject(model, id));
  return owners.some((owner) => owner?.loadsFolderId === folder.id) ? "other-project" : "stranded";
}

function noteVerdict(folder: Folder, note: Note, entry: Entry | undefined, found: Term[]): Verdict {
  const reach = reachOf(folder).get(note.path)?.reach;
  if (reach === "past-cut") return "past-cut";
  if (reach !== "loads") return "unlinked";
  return termsIn(fold(entry?.text ?? ""), found).length * 2 > found.length ? "loads" : "hook-silent";
}

const openingOf = memoize(({ text }: Note) => {
  const { rule, why, howToApply } = readRuleForm(text);
  return why || howToApply ? passagesOf(rule.value)[0] : undefined;
});

function noteMatches(folder: Folder, terms: Term[], obstacle: Verdict | null): Match[] {
  return folder.notes.flatMap((note): Match[] => {
    const entry = sortedEntries(folder).pointers.get(note.path);
    const { found, isSure } =
      weigh(`${note.path} ${entry?.text ?? ""}`, terms, searchableNote(note, folder.id).text.toLowerCase()) ?? {};
    if (!found) return [];
    const { file, path, name, description, text } = note;
    return [
      {
        source: "note",
        title: name ?? stemOf(path),
        file,
        folderId: folder.id,
        path,
        isSure: Boolean(isSure),
        ...excerptOf(text, found, description ?? ""),
        verdict: obstacle ?? noteVerdict(folder, note, entry, found),
        rule: openingOf(note),
        line: folder.index ? entry?.line : undefined,
        entry: entry && { text: entry.text, hook: entry.pointer?.hook ?? "" },
        via: reachOf(folder).get(path)?.via,
      },
    ];
  });
}

function factMatches(folder: Folder, terms: Term[], obstacle: Verdict | null): Match[] {
  const { index } = folder;
  if (!index) return [];
  const { cutAt, strippedLines } = index.load;
  return sortedEntries(folder).facts.flatMap(({ entry: { text, line, endLine }, heading }): Match[] => {
    const weight = weigh(`${heading} ${text}`, terms);
    if (!weight || !termsIn(fold(text), terms).length) return [];
    const own = strippedLines.includes(line) ? "commented-out" : cutAt && endLine >= cutAt ? "past-cut" : "loads";
    const place = { file: index.file, folderId: folder.id, path: INDEX_NAME, line };
    const shown = { title: heading || INDEX_NAME, isSure: weight.isSure, ...excerptOf(text, weight.found) };
    return [{ source: "fact", verdict: obstacle ?? own, ...place, ...shown, written: text }];
  });
}

function instructionMatches(model: Model, project: Project, terms: Term[]): Match[] {
  const indexes = new Set(model.folders.map(({ index }) => index?.realFile));
  const own = new Set(project.instructions.map(({ realFile }) => realFile));
  const elsewhere = [...instructionFiles(model).values()].filter(({ realFile }) => !own.has(realFile));
  const files = [...project.instructions, ...elsewhere].filter(({ realFile }) => !indexes.has(realFile));
  return files.flatMap((instruction) =>
    entriesOf(instruction).flatMap(({ kind, text, line }): Match[] => {
      const weight = kind !== "heading" && weigh(text, terms);
      if (!weight) return [];
      const place = { file: instruction.file, folderId: null, path: null, line };
      const shown = { title: baseName(instruction.file), isSure: weight.isSure, ...excerptOf(text, weight.found) };
      const here = text.startsWith("<!--") ? "commented-out" : "loads";
      return [
        { source: "instruction", verdict: own.has(instruction.realFile) ? here : "other-project", ...place, ...shown },
      ];
    }),
  );
}

/** Everything on the machine that answers the question, each with why Claude did or did not get it in `project`. */
export function findMatches(model: Model, project: Project, terms: Term[]): Match[] {
  const inFolders = model.folders.flatMap((folder) => {
    const obstacle = obstacleOf(model, project, folder);
    return [...noteMatches(folder, terms, obstacle), ...factMatches(folder, terms, obstacle)];
  });
  return [...inFolders, ...instructionMatches(model, project, terms)];
}

const AWAY: Verdict[] = ["other-project", "agent", "stranded", "deleted"];

/** The sure matches if there are any, else the loose ones. Best first; of equals, this project's own. */
export function rankMatches(matches: Match[]): Match[] {
  const sure = matches.filter(({ isSure }) => isSure);
  const rank = ({ score, verdict }: Match) => score + (AWAY.includes(verdict) ? 0 : 0.75);
  return (sure.length ? sure : matches).toSorted((a, b) => rank(b) - rank(a));
}
