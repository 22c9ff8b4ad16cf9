import { useEffect, useState } from "react";
import type { Intents } from "@/lib/server/features";
import type { Previewed } from "@/lib/server/preview/previews";
import { applyPreview, type IntentInput, type IntentResult, preview } from "./perform";
import { useSettled } from "./use-settled";

interface Options {
  onApplied(): void;
  /** The input holds text that is being typed, so the preview waits for a pause. */
  isTyped?: boolean;
  /** The toast's text in place of the plan's summary; false for no toast. */
  message?: string | false;
}

/**
 * The preview of an intent, made again when its input changes. Null input waits. The last preview stays on screen
 * meanwhile, but `apply` is there only while it fits the input, so that what is applied is what was shown.
 */
export function usePlan<Name extends keyof Intents>(
  name: Name,
  input: IntentInput<Name> | null,
  { onApplied, isTyped, message }: Options,
) {
  const [answer, setAnswer] = useState<{ key: string; plan?: Previewed<IntentResult<Name>>; error?: Error }>();
  const [failures, setFailures] = useState<Error[]>([]);
  const [isApplying, setApplying] = useState(false);
  // A plan that failed is spent, so each failure asks for a new one.
  const key = JSON.stringify({ input, attempt: failures.length });
  const settledKey = useSettled(key);
  const askedKey = isTyped ? settledKey : key;

  useEffect(() => {
    const asked = JSON.parse(askedKey).input;
    if (!asked) return;
    let isCurrent = true;
    preview(name, asked).then(
      (plan) => isCurrent && setAnswer({ key: askedKey, plan }),
      (error) => isCurrent && setAnswer({ key: askedKey, error }),
    );
    return () => {
      isCurrent = false;
    };
  }, [name, askedKey]);

  const shown = input ? answer : undefined;
  const plan = shown?.plan;
  async function apply() {
    if (!plan) return;
    setApplying(true);
    await applyPreview(plan, { message }).then(onApplied, (error) => setFailures([...failures, error]));
    setApplying(false);
  }
  const isReady = shown?.key === key && plan?.preview.files.length && !isApplying;
  return { plan, error: shown?.error ?? failures.at(-1), apply: isReady ? apply : undefined };
}
