// Notes that were saved while Claude ran in the home directory, or above several projects, and are about one of them.
import { type Card, cardsOf } from "@/lib/memory/cards";
import { findFolder, findProject } from "@/lib/memory/lookup";
import type { Folder, Model, Note, Project } from "@/lib/memory/model";
import { isInside, withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { type AgendaInput, cardMember, type Decision, HARM, hashOf, type Member, scopeName, scopeOf } from "./decision";
import { saysItHoldsEverywhere } from "./rules-to-revisit";

/** The paths that the conversation which wrote a note worked on, once for each time; none if it is not on record. */
export type WorkedOn = (note: Note) => string[];

/** Of what a conversation touched in any project, one project must have this share. */
const CLEAR_SHARE = 0.9;
const LEAST_TOUCHES = 3;
/** With more projects below, a relative path is not tried in each. */
const MOST_TRIED = 200;
const PATH = /(?:~|\b[a-z]:)?[\\/]?(?:[\p{L}\p{N}_.@-]{1,100}[\\/]){1,20}[\p{L}\p{N}_.@-]{0,100}/giu;

type Rooted = Project & { root: string };
const isLive = (project: Project): project is Rooted => project.root !== null && !project.leftover;
const slashed = (path: string) => path.replaceAll("\\", "/");

/** The projects that a folder's notes could belong to. None unless it is the folder of the home or of a parent. */
export function projectsBelow(model: Model, folder: Folder, exists: (dir: string, path: string) => boolean): Rooted[] {
  const own = findProject(model, folder.projectId);
  if (folder.kind !== "project" || !own || !isLive(own) || !folder.notes.length) return [];
  const isHome = own.root === model.home;
  if (!isHome && exists(own.root, ".git")) return [];
  return model.projects
    .filter(isLive)
    .filter(
      ({ root, loadsFolderId }) =>
        loadsFolderId !== folder.id && (isHome || isInside(own.root, root)) && !isInside(root, own.root),
    );
}

/** The innermost project that holds an absolute path. */
const holderOf = (projects: Rooted[], path: string) =>
  projects
    .filter(({ root }) => isInside(slashed(root), slashed(path)))
    .sort((a, b) => b.root.length - a.root.length)[0];

function citedProjects(
  { body }: Card,
  from: string,
  projects: Rooted[],
  { model, surroundings }: AgendaInput,
): Set<Rooted> {
  const cited = (body.slice(0, 20_000).match(PATH) ?? []).map((path) => slashed(path).replace(/\.+$/, ""));
  return new Set(
    cited.flatMap((path) => {
      if (/^(?:~|[a-z]:)?\//i.test(path)) return holderOf(projects, path.replace(/^~/, model.home)) ?? [];
      const named = holderOf(projects, `${from}/${path}`);
      if (named || projects.length > MOST_TRIED || !/\.\w+$/.test(path)) return named ?? [];
      const having = projects.filter(({ root }) => surroundings.exists(root, path));
      return having.length === 1 ? having : [];
    }),
  );
}

function conversationProject(paths: string[], projects: Rooted[]): Rooted | undefined {
  const touches = paths.flatMap((path) => holderOf(projects, path) ?? []);
  const [most] = [...groupBy(touches, (project) => project).values()].sort((a, b) => b.length - a.length);
  return most && most.length >= LEAST_TOUCHES && most.length >= touches.length * CLEAR_SHARE ? most[0] : undefined;
}

export function misfiled(folders: Folder[], input: AgendaInput, workedOn: WorkedOn): Decision[] {
  const { model, marks, surroundings } = input;
  return folders.flatMap((folder) => {
    const projects = projectsBelow(model, folder, surroundings.exists);
    const from = findProject(model, folder.projectId)?.root ?? "";
    const members = (projects.length ? cardsOf(folder) : []).flatMap((card): Member | [] => {
      const markKey = hashOf("misfiled", card.key);
      // Who the user is holds in every project.
      if (!card.note || card.note.type === "user" || saysItHoldsEverywhere(card) || marks[markKey]) return [];
      const [cited, another] = citedProjects(card, from, projects, input);
      const project = another ? undefined : (cited ?? conversationProject(workedOn(card.note), projects));
      const belongsIn = project && findFolder(model, project.loadsFolderId);
      if (!belongsIn) return [];
      const name = scopeName(model, project.id);
      const remark = cited ? `It cites files of ${name} only.` : `It was written while working on ${name}.`;
      return { ...cardMember(card), markKey, belongsIn, remark, isSuggestion: true };
    });
    return [...groupBy(members, ({ belongsIn }) => belongsIn as Folder)].map(
      ([to, own]): Decision => ({
        id: hashOf("misfiled", folder.id, to.id),
        kind: "misfiled",
        title: `${plural(own.length, "note")} about ${scopeName(model, scopeOf(to))} ${own.length === 1 ? "is" : "are"} saved under ${withTilde(from, model.home)}. Move there?`,
        reasons: [`Claude does not load them when it starts in ${scopeName(model, scopeOf(to))}.`],
        harm: HARM.lost,
        members: own,
        answers: ["move", "keep"],
      }),
    );
  });
}
