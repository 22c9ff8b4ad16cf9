import { toast, toastError } from "@/components/ui/toast";
import type { Intents } from "@/lib/server/features";
import type { Applied, Previewed } from "@/lib/server/preview/previews";
import { post } from "./api";
import { refresh } from "./live";
import { createStore } from "./store";

export type IntentInput<Name extends keyof Intents> = Parameters<Intents[Name]>[0];
export type IntentResult<Name extends keyof Intents> = NonNullable<Awaited<ReturnType<Intents[Name]>>["result"]>;

interface Options {
  /** True always shows the diff first, false never; left out, the server decides by the size of the change. */
  confirm?: boolean;
  /** The toast's text in place of the plan's summary; false for no toast. */
  message?: string | false;
  /** After the toast's Undo has taken the change back. */
  onUndone?(): void;
}

/** The preview that waits for the id of the plan to apply, or null for none. The shell shows it. */
export const confirmationStore = createStore<(Previewed & { answer(planId: string | null): void }) | null>(null);

/** Asks for a plan without applying it, for a page that shows its own preview. Pass the answer to `applyPreview`. */
export const preview = <Name extends keyof Intents>(name: Name, input: IntentInput<Name>) =>
  post<Previewed<IntentResult<Name>>>(`intent/${name}`, { input, confirm: true });

export const applyPreview = async <Result>({ planId }: Previewed<Result>, options: Options = {}) =>
  announce(await post<Applied<Result>>(`apply/${planId}`, {}), options);

async function announce<Result>(applied: Applied<Result>, { message, onUndone }: Options) {
  await refresh();
  const { changeId, summary } = applied;
  if (message === false) return applied;
  const action = changeId
    ? {
        label: summary.startsWith("Undo: ") ? "Redo" : "Undo",
        run: async () => (await perform("undo", { changeId }, { confirm: false })) && onUndone?.(),
      }
    : undefined;
  toast(changeId ? (message ?? `Done: ${summary}`.replace(/^Done: (Un|Re)do:/, "$1done:")) : "Nothing to change.", {
    action,
  });
  return applied;
}

/** Carries out an intent: at once with an Undo toast, or after its diff. Null if the user says no; throws an `ApiError`. */
export async function performOrThrow<Name extends keyof Intents>(
  name: Name,
  input: IntentInput<Name>,
  options: Options = {},
) {
  type Result = IntentResult<Name>;
  const answer = await post<Applied<Result> | Previewed<Result>>(`intent/${name}`, { input, confirm: options.confirm });
  if (answer.status === "applied") return announce(answer, options);
  return confirmPreview(answer, options);
}

/** Shows a preview, and applies the plan that the user chooses. Null if they say no. */
export async function confirmPreview<Result>(previewed: Previewed<Result>, options: Options = {}) {
  confirmationStore.get()?.answer(null);
  const planId = await new Promise<string | null>((answer) => confirmationStore.set({ ...previewed, answer }));
  confirmationStore.set(null);
  return planId ? applyPreview({ ...previewed, planId }, options) : null;
}

/** As `performOrThrow`, but a failure becomes a toast and null. */
export function perform<Name extends keyof Intents>(
  name: Name,
  input: IntentInput<Name>,
  options?: Options,
): Promise<Applied<IntentResult<Name>> | null> {
  return performOrThrow(name, input, options).catch((error) => {
    toastError(error);
    return null;
  });
}
