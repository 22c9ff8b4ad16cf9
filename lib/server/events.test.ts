import { afterEach, expect, test, vi } from "vitest";
import { Events } from "./events";

afterEach(() => vi.useRealTimers());

test("work shows its progress once it has taken a while, and no longer once it has failed", async () => {
  vi.useFakeTimers();
  const events = new Events();
  const tasksNow = async () => {
    const reader = events.open().getReader();
    const { value } = await reader.read();
    await reader.cancel();
    return JSON.parse(String(value).slice("data: ".length)).tasks;
  };
  let fail = (_error) => {};
  const work = events.during("Counting", (report) => {
    report(1, 4);
    return new Promise((_resolve, reject) => {
      fail = reject;
    });
  });

  expect(await tasksNow()).toEqual([]);
  vi.advanceTimersByTime(1000);
  expect(await tasksNow()).toEqual([{ label: "Counting", done: 1, total: 4 }]);
  fail(new Error("No luck"));
  await expect(work).rejects.toThrow("No luck");
  vi.advanceTimersByTime(1000);
  expect(await tasksNow()).toEqual([]);
});
