import { setImmediate as yieldToRequests } from "node:timers/promises";

const SLICE_MS = 10;

/** Works through many items without keeping a request waiting. */
export async function inSlices<T>(items: Iterable<T>, work: (item: T) => unknown): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    work(item);
    if (performance.now() < sliceEnd) continue;
    await yieldToRequests();
    sliceEnd = performance.now() + SLICE_MS;
  }
}
