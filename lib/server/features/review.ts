import * as z from "zod";
import { findSecrets } from "@/lib/audit/secrets";
import { readReviewSettings, updateReviewProgress, writeReviewSettings } from "@/lib/disk/state/review-progress";
import { MOST_DUE_DAYS } from "@/lib/memory/limits";
import { call, intent } from "@/lib/server/define";

// Loaded on first use, to keep them off the start-up path.
const promotion = () => import("@/lib/server/review/promotion");
const queue = () => import("@/lib/server/review/queue");
const steps = () => import("@/lib/server/review/steps");
const taught = () => import("@/lib/server/review/taught-view");
const views = () => import("@/lib/server/review/views");

const CARD = z.object({ id: z.string(), version: z.string().optional() });
const SOURCE = z.object({ cards: z.array(CARD).min(1), projectId: z.string().optional() });
const DAYS = z.number().int().min(1).max(MOST_DUE_DAYS);
const DUE_DAYS = z.object({ project: DAYS, reference: DAYS, feedback: DAYS, user: DAYS, other: DAYS });
const WRITES = { writes: true };

export const calls = {
  reviewStatus: call(z.object({}), async (_, dashboard) => (await views()).statusView(dashboard)),
  review: call(z.object({}), async (_, dashboard) => (await views()).reviewView(dashboard)),
  taught: call(
    z.object({ shown: z.number().int().min(0).default(20), apart: z.boolean().default(false) }),
    async ({ shown, apart }, dashboard) => (await taught()).taughtView(dashboard, shown, apart),
  ),
  promotionChoices: call(SOURCE, async (source, dashboard) => (await promotion()).promotionChoices(dashboard, source)),
  holdsSecret: call(z.object({ text: z.string() }), async ({ text }) => (await findSecrets(text)).length > 0),
  startReview: call(
    z.object({ scope: z.string().nullable(), size: z.enum(["batch", "due", "early"]) }),
    async ({ scope, size }, dashboard) => (await queue()).startReview(dashboard, scope, size),
    WRITES,
  ),
  setReviewPhase: call(
    z.object({ phase: z.enum(["open", "ended", "closed"]) }),
    ({ phase }, { workspace }) => updateReviewProgress(workspace.state, () => ({ phase })),
    WRITES,
  ),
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
    async ({ scope, snoozeDays }, dashboard) => (await steps()).settleScope(dashboard, scope, snoozeDays),
    WRITES,
  ),
  reviewNoteEdited: call(CARD, async (card, dashboard) => (await steps()).noteEdited(dashboard, card), WRITES),
  leaveApart: call(
    z.object({ groupKey: z.string().regex(/^[\da-f]{24}$/), apart: z.boolean() }),
    async ({ groupKey, apart }, dashboard) => (await steps()).leaveApart(dashboard, groupKey, apart),
    WRITES,
  ),
};

export const intents = {
  reviewCard: intent(z.object({ action: z.enum(["keep", "delete", "later"]), card: CARD }), async (input, dashboard) =>
    (await steps()).decide(dashboard, input.action, input.card),
  ),
  reviewFactEdit: intent(z.object({ card: CARD, text: z.string().regex(/\S/, "is empty") }), async (input, dashboard) =>
    (await steps()).editFact(dashboard, input.card, input.text),
  ),
  reviewUndo: intent(z.object({}), async (_, dashboard) => (await steps()).undoStep(dashboard)),
  promote: intent(
    SOURCE.extend({
      targetId: z.string(),
      text: z.string(),
      keepSource: z.boolean().optional(),
      withSecret: z.boolean().optional(),
      inReview: z.boolean().default(false),
    }),
    async (input, dashboard) => (await steps()).promoteCards(dashboard, input, input.inReview),
  ),
};
