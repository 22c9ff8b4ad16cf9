import { useRef, useState } from "react";
import { type IntentInput, perform } from "@/components/data/perform";

/** Sends one answer at a time. A key pressed meanwhile is dropped, so that it cannot land on a decision not yet seen. */
export function useAnswering(onAnswered: () => void) {
  const [isBusy, setBusy] = useState(false);
  const running = useRef(false);
  async function alone(work: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    if (await work()) onAnswered();
    running.current = false;
    setBusy(false);
  }
  return {
    isBusy,
    answer: (input: IntentInput<"answerDecision">) => alone(() => perform("answerDecision", input, { message: false })),
    undo: () => alone(() => perform("reviewUndo", {}, { message: false })),
  };
}
