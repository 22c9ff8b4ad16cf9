import { useRef, useState } from "react";
import { type IntentInput, perform } from "@/components/data/perform";
import { queryClient } from "@/components/data/use-call";

/** Sends one answer at a time. A key pressed meanwhile is dropped, so that it cannot land on a decision not yet seen. */
export function useAnswering(onAnswered: (wasUndo: boolean) => void) {
  const [isBusy, setBusy] = useState(false);
  const running = useRef(false);
  async function alone(work: () => Promise<unknown>, wasUndo = false) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    if (await work()) {
      // No decision may show as open for an answer until the agenda is the one that follows from this.
      queryClient.removeQueries({ queryKey: ["agenda"], type: "inactive" });
      onAnswered(wasUndo);
      await queryClient.refetchQueries({ queryKey: ["agenda"], type: "active" }, { cancelRefetch: false });
    }
    running.current = false;
    setBusy(false);
  }
  return {
    isBusy,
    answer: (input: IntentInput<"answerDecision">) => alone(() => perform("answerDecision", input, { message: false })),
    fix: (input: IntentInput<"reviewFix">) => alone(() => perform("reviewFix", input, { message: false })),
    undo: () => alone(() => perform("reviewUndo", {}, { message: false }), true),
  };
}
