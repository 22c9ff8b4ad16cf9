import { useRef, useState } from "react";
import { type IntentInput, perform } from "@/components/data/perform";
import { queryClient } from "@/components/data/use-call";

/** Sends one answer at a time. Another given meanwhile is dropped, so that it cannot land on a decision not yet seen. */
export function useAnswering(onAnswered: (wasUndo: boolean) => void) {
  const [isBusy, setBusy] = useState(false);
  const running = useRef<Promise<boolean> | null>(null);

  async function send(work: () => Promise<unknown>, wasUndo: boolean): Promise<boolean> {
    setBusy(true);
    const isDone = !!(await work());
    if (isDone) {
      // No decision may show as open for an answer until the agenda is the one that follows from this.
      queryClient.removeQueries({ queryKey: ["agenda"], type: "inactive" });
      onAnswered(wasUndo);
      await queryClient.refetchQueries({ queryKey: ["agenda"], type: "active" }, { cancelRefetch: false });
    }
    running.current = null;
    setBusy(false);
    return isDone;
  }

  function alone(work: () => Promise<unknown>, wasUndo = false) {
    running.current ??= send(work, wasUndo);
  }

  /** It waits for an answer on its way, which is the one meant. If that fails, there is nothing to take back. */
  async function undo() {
    if (running.current && !(await running.current)) return;
    alone(() => perform("reviewUndo", {}, { message: false }), true);
  }

  return {
    isBusy,
    answer: (input: IntentInput<"answerDecision">) => alone(() => perform("answerDecision", input, { message: false })),
    fix: (input: IntentInput<"reviewFix">) => alone(() => perform("reviewFix", input, { message: false })),
    undo,
  };
}
