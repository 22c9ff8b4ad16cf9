import * as z from "zod";
import { findSecrets } from "@/lib/audit/secrets/secrets";
import { readReviewSettings, updateReviewProgress, writeReviewSettings } from "@/lib/disk/state/review-progress";
import { MOST_DUE_DAYS } from "@/lib/memory/limits";
import { call, intent } from "@/lib/server/define";

// Loaded on first use, to keep them off the start-up path.
const agenda = () => import("./agenda-view");
const answer = () => import("@/lib/actions/review/answer");
const promotion = () => import("@/lib/actions/review/promotion");
const queue = () => import("@/lib/actions/review/queue");
const steps = () => import("@/lib/actions/review/steps");
const taught = () => import("./taught-view");
const views = () => import("./views");

const CARD = z.object({ id: z.string(), version: z.string().optional() });
const SOURCE = z.object({ cards: z.array(CARD).min(1), projectId: z.string().optional() });
const DAYS = z.number().int().min(1).max(MOST_DUE_DAYS);
const DUE_DAYS = z.object({ project: DAYS, reference: DAYS, feedback: DAYS, user: DAYS, other: DAYS });
const TYPE = DUE_DAYS.keyof().nullish();
const ANSWER = z.object({
  decisionId: z.string(),
  answer: z.enum([
    "redact",
    "archive",
    "repair",
    "unlink",
    "update",
    "fit",
    "move",
    "keep",
    "delete",
    "accept",
    "reject",
    "later",
  ]),
  ticked: z.array(CARD.required()),
  unticked: z.array(z.string()),
  text: z.string().optional(),
});
const WRITES = { writes: true };

export const calls = {
  agenda: call(z.object({ scope: z.string().nullable(), open: z.string().nullish() }), async (input, dashboard) =>
    (await agenda()).agendaView(dashboard, input),
  ),
  reviewQuestion: call(CARD, async ({ id }, dashboard) => (await views()).questionFor(dashboard, id)),
  reviewStatus: call(z.object({ type: TYPE }), async ({ type }, dashboard) =>
    (await views()).statusView(dashboard, type),
  ),
  review: call(z.object({}), async (_, dashboard) => (await views()).reviewView(dashboard)),
  taught: call(
    z.object({ shown: z.number().int().min(0).default(20), apart: z.boolean().default(false) }),
    async ({ shown, apart }, dashboard) => (await taught()).taughtView(dashboard, shown, apart),
  ),
  promotionChoices: call(SOURCE, async (source, { workspace }) =>
    (await promotion()).promotionChoices(workspace, source),
  ),
  holdsSecret: call(z.object({ text: z.string() }), async ({ text }) => (await findSecrets(text)).length > 0),
  startReview: call(
    z.object({ scope: z.string().nullable(), size: z.enum(["batch", "due", "early"]), type: TYPE }),
    async ({ scope, size, type }, { workspace }) => (await queue()).startReview(workspace, scope, size, type),
    WRITES,
  ),
  setReviewPhase: call(
    z.object({ phase: z.enum(["open", "ended", "closed"]) }),
    ({ phase }, { workspace }) => updateReviewProgress(workspace.state, () => ({ phase })),
    WRITES,
  ),
  reviewSettings: call(z.object({}), (_, { workspace }) => readReviewSettings(workspace.state)),
  setReviewSettings: call(
    z.object({ dueDays: DUE_DAYS.partial().optional(), refreshModified: z.boolean().optional() }),
    (changes, { workspace: { state } }) => {
      const settings = readReviewSettings(state);
      writeReviewSettings(state, { ...settings, ...changes, dueDays: { ...settings.dueDays, ...changes.dueDays } });
    },
    WRITES,
  ),
  settleScope: call(
    z.object({ scope: z.string(), snoozeDays: DAYS.optional() }),
    async ({ scope, snoozeDays }, { workspace }) => (await steps()).settleScope(workspace, scope, snoozeDays),
    WRITES,
  ),
  reviewNoteEdited: call(CARD, async (card, { workspace }) => (await steps()).noteEdited(workspace, card), WRITES),
  leaveApart: call(
    z.object({ groupKey: z.string().regex(/^[\da-f]{24}$/), apart: z.boolean() }),
    async ({ groupKey, apart }, { workspace }) => (await steps()).leaveApart(workspace, groupKey, apart),
    WRITES,
  ),
};

export const intents = {
  answerDecision: intent(ANSWER, async (given, { workspace }) => (await answer()).proposeAnswer(workspace, given)),
  reviewFix: intent(z.object({ id: z.string(), label: z.string() }), async ({ id, label }, { workspace }) =>
    (await answer()).proposeOwnFix(workspace, id, label),
  ),
  reviewCard: intent(
    z.object({ action: z.enum(["keep", "archive", "delete", "later"]), card: CARD }),
    async (input, { workspace }) => (await steps()).decide(workspace, input.action, input.card),
  ),
  reviewFactEdit: intent(
    z.object({ card: CARD, text: z.string().regex(/\S/, "is empty") }),
    async (input, { workspace }) => (await steps()).editFact(workspace, input.card, input.text),
  ),
  reviewUndo: intent(z.object({}), async (_, { workspace }) => (await steps()).undoStep(workspace)),
  promote: intent(
    SOURCE.extend({
      targetId: z.string(),
      text: z.string(),
      keepSource: z.boolean().optional(),
      withSecret: z.boolean().optional(),
      inReview: z.boolean().default(false),
    }),
    async (input, { workspace }) => (await steps()).promoteCards(workspace, input, input.inReview),
  ),
};
