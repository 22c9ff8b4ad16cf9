import { join } from "node:path";
import type { Card } from "@/lib/memory/cards";
import { findProject } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Model, type Project } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import { type Sharing, sharingOf } from "./sharing";
import type { Target } from "./targets";

export interface Audience {
  gains: string[];
  /** If the source is removed. */
  loses: string[];
  /** Why the source should stay unless the user says otherwise. */
  staysBecause: string | null;
  /** Whether git already tracks the target. */
  tracked: boolean;
}

export const usersOf = (model: Model, { projectId, alsoUsedBy }: Folder): Project[] =>
  [projectId, ...alsoUsedBy].flatMap((id) => findProject(model, id) ?? []);

/** How each source leaves this machine. Asked once for all targets, since it may run git. */
export function sharingOfCards(model: Model, cards: Card[]): Set<Sharing> {
  const named = ({ folder, path, file }: Card) => [file.file, ...folder.aliases.map((alias) => join(alias, path))];
  return new Set([...new Set(cards.flatMap(named))].map((file) => sharingOf(file, model.home)));
}

function namesOf(projects: Project[]): string[] {
  const names = projects.map(({ name }) => name);
  return names.length > 6 ? [...names.slice(0, 5), plural(names.length - 5, "more project")] : names;
}

/** Who has the rule after a promotion and did not before, and who no longer does. */
export function audienceOf(model: Model, cards: Card[], sources: Set<Sharing>, target: Target): Audience {
  const folders = [...new Set(cards.map(({ folder }) => folder))];
  const had = new Set(folders.flatMap((folder) => usersOf(model, folder)));
  const agents = folders.flatMap(({ agent }) => agent ?? []);
  const sharing = sharingOf(target.folder ? join(target.file, INDEX_NAME) : target.file, model.home);
  const leftOut = [...had].filter((project) => project.root && !project.leftover && !target.projects.includes(project));
  const gains: string[] = [];
  const loses: string[] = [];

  if (target.folder) {
    gains.push(`the ${target.folder.name} agent`);
    if (!agents.length) loses.push(...namesOf([...had]).map((name) => `your own conversations in ${name}`));
    loses.push(...agents.map(({ name }) => `the ${name} agent`));
  } else {
    gains.push(...namesOf(target.projects.filter((project) => agents.length || !had.has(project))));
    if (target.kind === "global") gains.push("every future project");
    if (target.kind === "parent") gains.push("future projects there");
    loses.push(...namesOf(leftOut));
    const everywhere = target.kind === "global" ? [] : agents.filter(({ scope }) => scope === "user");
    loses.push(...everywhere.map(({ name }) => `the ${name} agent elsewhere`));
  }
  const isCommitted = target.forTeam || sharing === "git";
  if (target.forTeam && !sources.has("git")) gains.push("teammates, once it is committed");

  let staysBecause =
    leftOut.length && !target.folder ? "Other projects load this folder and would lose the rule." : null;
  // A global file kept in git is in the user's own dotfiles, which those who share the source do not have.
  if (sources.has("git") && !target.forTeam) {
    loses.push("everyone who gets this memory through git");
    staysBecause = "Git shares this memory, and the target does not go with it.";
  } else if (sources.has("sync") && !isCommitted && !sharing) {
    loses.push("your other machines");
    staysBecause = "This memory is in a linked or synced folder, and the target is only on this machine.";
  }
  return { gains, loses, staysBecause, tracked: sharing === "git" };
}
