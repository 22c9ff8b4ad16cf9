import { useEffect } from "react";
import { type CallOutput, call, post } from "@/components/data/api";
import { refresh } from "@/components/data/live";
import { confirmPreview } from "@/components/data/perform";
import { createStore } from "@/components/data/store";
import { queryClient } from "@/components/data/use-call";
import { toastError } from "@/components/ui/toast";
import type { Applied, Previewed } from "@/lib/server/preview/previews";

// An answer shows the next card at once and goes to the server behind those before it. It names the card and the
// version that were on screen, so a slow server can delay it but never turn it on another card.

export type Review = NonNullable<CallOutput<"review">>;
export type Question = Review["cards"][number];
export type Action = Review["actions"][number];
type Move = "keep" | "archive" | "delete" | "later" | "undo";

const QUERY = ["review", {}];
/** A refused card comes back on top. A key that was meant for the next one must not land on it. */
const PAUSE_AFTER_REFUSAL_MS = 700;

/** Answers that the server's view may not show yet. */
const given = createStore<{ card: Question; action: Action; isSent: boolean }[]>([]);
let sending: Promise<unknown> = Promise.resolve();
let unsent = 0;
let pausedUntil = 0;
/** Keys pressed while an undo is under way wait for the card that it brings back. */
let held: Move[] | null = null;

const isAnswered = ({ id }: Question) => given.get().some(({ card }) => card.id === id);
const forget = (gone: Question) => given.set(given.get().filter(({ card }) => card !== gone));

/** Runs after every earlier answer. A failure becomes a message. */
export function inTurn(work: () => Promise<unknown>): Promise<unknown> {
  unsent++;
  sending = sending
    .then(work)
    .catch(toastError)
    .finally(() => --unsent || refresh());
  return sending;
}

/** Moves on from a card whose answer has already been stored. */
export const moveOn = (card: Question, action: Action) => given.set([...given.get(), { card, action, isSent: true }]);

function answer(card: Question, action: Exclude<Move, "undo">): void {
  const entry = { card, action, isSent: false };
  given.set([...given.get(), entry]);
  void inTurn(async () => {
    try {
      const input = { action, card: { id: card.id, version: card.version } };
      const reply = await post<Applied | Previewed>("intent/reviewCard", { input });
      // The card has lines under it, and the user must say whether those go too.
      if (reply.status === "preview") {
        forget(card);
        if (await confirmPreview(reply, { message: false })) moveOn(card, action);
        return;
      }
      given.set(given.get().map((one) => (one === entry ? { ...one, isSent: true } : one)));
    } catch (error) {
      pausedUntil = Date.now() + PAUSE_AFTER_REFUSAL_MS;
      forget(card);
      throw error;
    }
  });
}

/** Fetches the review now, ahead of any answer that a slower fetch would bring. */
export async function reload(): Promise<void> {
  const review = await call("review", {});
  await queryClient.cancelQueries({ queryKey: QUERY });
  queryClient.setQueryData(QUERY, review);
  given.set([]);
}

async function undo(): Promise<void> {
  held = [];
  let isUndone = false;
  await inTurn(async () => {
    await post("intent/reviewUndo", { input: {} });
    await reload();
    isUndone = true;
  });
  const moves = isUndone ? held : [];
  held = null;
  for (const move of moves) play(move);
}

export function play(move: Move): void {
  if (held) held.push(move);
  else if (move === "undo") void undo();
  else if (Date.now() >= pausedUntil) {
    const card = queryClient.getQueryData<Review | null>(QUERY)?.cards.find((one) => !isAnswered(one));
    if (card) answer(card, move);
  }
}

/** The review as it will be once every answer has arrived. */
export function useDeck(review: Review) {
  const all = given.useValue();
  const isListed = ({ id }: Question) => review.cards.some((card) => card.id === id);
  const ahead = all.filter(({ card }) => isListed(card));
  useEffect(() => {
    for (const { card, isSent } of all) if (isSent && !isListed(card)) forget(card);
  });
  useEffect(() => {
    const warn = (event: Event) => unsent && event.preventDefault();
    addEventListener("beforeunload", warn);
    given.set(given.get().filter(({ isSent }) => !isSent));
    return () => removeEventListener("beforeunload", warn);
  }, []);
  return {
    card: review.cards.find((card) => !isAnswered(card)),
    actions: [...review.actions, ...ahead.map(({ action }) => action)],
    left: review.left - ahead.length,
    canUndo: ahead.length > 0 || review.lastStep !== null,
  };
}
