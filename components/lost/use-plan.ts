import { useEffect, useState } from "react";
import { applyPreview, type IntentInput, type IntentResult, preview } from "@/components/data/perform";
import { messageOf } from "@/lib/memory/errors";
import type { Intents } from "@/lib/server/features";
import type { Previewed } from "@/lib/server/preview/previews";

/** The preview of an intent, made again when its input changes. `apply` is there only while the preview fits the input. */
export function usePlan<Name extends keyof Intents>(
  name: Name,
  input: IntentInput<Name> | null,
  onApplied: () => void,
) {
  const [answer, setAnswer] = useState<{ key: string; plan?: Previewed<IntentResult<Name>>; error?: string }>();
  const [failure, setFailure] = useState<{ message: string; count: number }>();
  const [isApplying, setApplying] = useState(false);
  // A plan that failed is spent, so each failure asks for a new one.
  const key = JSON.stringify([input, failure?.count]);

  useEffect(() => {
    const [wanted] = JSON.parse(key);
    let isCurrent = true;
    if (wanted) {
      preview(name, wanted).then(
        (plan) => isCurrent && setAnswer({ key, plan }),
        (error) => isCurrent && setAnswer({ key, error: messageOf(error) }),
      );
    }
    return () => {
      isCurrent = false;
    };
  }, [name, key]);

  const plan = input ? answer?.plan : undefined;
  async function apply() {
    if (!plan) return;
    setApplying(true);
    await applyPreview(plan).then(onApplied, (error) =>
      setFailure({ message: messageOf(error), count: (failure?.count ?? 0) + 1 }),
    );
    setApplying(false);
  }
  const isReady = answer?.key === key && plan?.preview.files.length && !isApplying;
  return { plan, error: (input && answer?.error) || failure?.message, apply: isReady ? apply : undefined };
}
