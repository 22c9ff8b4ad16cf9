/**
 * Long work, written as a generator that yields wherever it may be paused. `atOnce` runs it straight through, and
 * `inTurns` in lib/disk/in-slices.ts lets a server answer requests meanwhile.
 */
export type Steps<Result = void> = Generator<void, Result, void>;

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** As `map`, with a step for each item. */
export function* mapInSteps<Item, Result>(items: Iterable<Item>, work: (item: Item) => Result): Steps<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(work(item));
    yield;
  }
  return results;
}

/** Runs the work, and awaits `pause` between its steps. */
export async function withPauses<Result>(steps: Steps<Result>, pause: () => unknown): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await pause();
  }
}
