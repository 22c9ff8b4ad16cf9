import { setImmediate as yieldToOthers } from "node:timers/promises";
import { type Steps, withPauses } from "@/lib/memory/util/steps";

const SLICE_MS = 10;

/** Gives a function to await between pieces of long work. It lets requests in whenever a slice of time is used up. */
export function slicePause(): () => Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() < sliceEnd) return;
    await yieldToOthers();
    sliceEnd = performance.now() + SLICE_MS;
  };
}

/** Works through many items without keeping a request waiting. */
export async function inSlices<T>(items: Iterable<T>, work: (item: T) => unknown): Promise<void> {
  const pause = slicePause();
  for (const item of items) {
    work(item);
    await pause();
  }
}

/** As `inSlices`, for work that is awaited and has a result. */
export async function mapInSlices<T, Result>(items: T[], work: (item: T, position: number) => Promise<Result>) {
  const pause = slicePause();
  const results: Result[] = [];
  for (const item of items) {
    results.push(await work(item, results.length));
    await pause();
  }
  return results;
}

/** Runs long work without keeping a request waiting. */
export const inTurns = <Result>(steps: Steps<Result>) => withPauses(steps, slicePause());
