import { expect, test } from "vitest";
import { readTerms, readTermsInSteps } from "./terms";

test("a reading that is paused gives the same, whatever is read between its steps", () => {
  const words = ["deploy", "cache", "database", "release", "branch", "secret", "review"];
  const texts = Array.from({ length: 1000 }, (_, n) => `${words[n % 7]} ${words[n % 5]} ${words[n % 3]}`);
  const reading = readTermsInSteps(texts);
  let step = reading.next();
  expect(step.done).toBe(false);
  for (; !step.done; step = reading.next()) expect(readTerms(["review the branch"]).documents).toEqual([[0, 1]]);
  expect(step.value).toEqual(readTerms(texts));
});
