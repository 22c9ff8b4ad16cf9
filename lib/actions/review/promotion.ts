import { scopeName } from "@/lib/audit/review/agenda/decision";
import { findSecrets } from "@/lib/audit/secrets/secrets";
import type { Plan } from "@/lib/changes/plan";
import { instructionDraft, noteDraft, promote } from "@/lib/changes/review/promote";
import { idOf } from "@/lib/disk/files/look";
import { Scan } from "@/lib/disk/model/scan";
import { audienceOf, sharingOfCards, usersOf } from "@/lib/disk/promote/audience";
import { targetsFor } from "@/lib/disk/promote/targets";
import { trustedPaths } from "@/lib/disk/trust";
import type { Workspace } from "@/lib/disk/workspace";
import { type Card, type CardRef, getCard } from "@/lib/memory/cards";
import { UserError } from "@/lib/memory/errors";
import { reachOf } from "@/lib/memory/index/reach";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

interface Source {
  cards: CardRef[];
  /** Which project is "this project", when several load the folder. */
  projectId?: string;
}

export interface Promotion extends Source {
  targetId: string;
  text: string;
  /** Left out: whatever loses nobody the rule. */
  keepSource?: boolean;
  /** The user was told that the text holds a secret, and wants it written. */
  withSecret?: boolean;
}

function survey(workspace: Workspace, source: Source) {
  const { model, env } = workspace;
  const cards = source.cards.map((ref) => getCard(model, ref)) as [Card, ...Card[]];
  const [card] = cards;
  const users = (one: Card) => usersOf(model, one.folder).filter(({ root }) => root);
  const rootOf = (one: Card) => (users(one).find(({ id }) => id === source.projectId) ?? users(one)[0])?.root;
  const roots = [...new Set(cards.map(rootOf))];
  const targets = targetsFor({
    model,
    card,
    scan: new Scan(env, trustedPaths(env, workspace.state), model),
    configDir: card.folder.configDir ?? model.configDirs[0]?.path ?? "",
    roots: roots.every((root) => typeof root === "string") ? roots : [],
  });
  const sharing = sharingOfCards(model, cards);
  return {
    cards,
    projects: cards.length === 1 ? users(card) : [],
    targets: targets.map((target) => ({
      target,
      id: `${target.kind}-${idOf(target.file)}`,
      audience: () => audienceOf(model, cards, sharing, target),
    })),
  };
}

/** The page chooses a target by id. It never names a path. */
export function promotionChoices(workspace: Workspace, source: Source) {
  const { cards, projects, targets } = survey(workspace, source);
  return {
    drafts: { instruction: instructionDraft(cards[0]), note: noteDraft(cards[0], Date.now()) },
    projects: projects.map(({ id }) => ({ id, name: scopeName(workspace.model, id) })),
    targets: targets.map(({ id, audience, target: { kind, label, file, blocked, remark } }) => ({
      id,
      kind,
      label,
      file,
      blocked,
      remark,
      ...audience(),
    })),
  };
}

/** The notes that Claude can get to only through this one. */
export const reachedOnlyThrough = ({ folder, note }: Card) =>
  note ? [...reachOf(folder).values()].filter(({ via }) => via === note.path).length : 0;

export async function planPromotion(workspace: Workspace, input: Promotion): Promise<{ plan: Plan; cards: Card[] }> {
  const [secret] = await findSecrets(input.text);
  if (secret && !input.withSecret) {
    throw new UserError(
      "bad-request",
      `The text holds a secret (${secret.kind}). Take it out, or confirm that you want it written.`,
    );
  }
  const { cards, targets } = survey(workspace, input);
  const chosen = targets.find(({ id }) => id === input.targetId);
  if (!chosen) throw new UserError("conflict", "That place is no longer on offer. Choose again.");
  const { target } = chosen;
  const name = withTilde(target.file, workspace.model.home);
  if (target.blocked) throw new UserError("forbidden", `${name} cannot be written. ${target.blocked}`);
  const { tracked, staysBecause } = chosen.audience();
  const keepSource = input.keepSource ?? staysBecause !== null;

  const plan = workspace.plan((builder) => {
    if (secret) builder.notice(`This writes a secret (${secret.kind}) to ${name}, and Claude sends it to the model.`);
    if (tracked) builder.notice(`Git tracks ${name}: once committed, everyone with the repository gets this text.`);
    if (target.kind === "local" && !builder.exists(target.file)) {
      builder.notice("CLAUDE.local.md is new here. Make sure that git ignores it.");
    }
    const stranded = keepSource ? 0 : cards.reduce((sum, card) => sum + reachedOnlyThrough(card), 0);
    if (stranded) builder.notice(`Claude finds ${plural(stranded, "other note")} through the links in this one.`);
    return promote(builder, cards, target, { text: input.text, keepSource });
  });
  const promotes = keepSource ? cards.flatMap(({ note }) => note?.realFile ?? []) : undefined;
  return { plan: { ...plan, promotes }, cards };
}
