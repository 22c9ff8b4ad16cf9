import { afterEach, expect, test, vi } from "vitest";
import { latestDate } from "@/lib/memory/index/facts";
import { DAY_MS, dayOf, parseDate } from "@/lib/memory/text/dates";
import { formatAge } from "./format";

const ZONES = ["America/Los_Angeles", "UTC", "Pacific/Auckland"];

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

test.each(ZONES)("in %s a date stays on the day that was written", (zone) => {
  vi.stubEnv("TZ", zone);
  for (const written of ["2025-03-01", "2025-03-01 00:30", "1 March 2025, 11:30 pm", "2025-03-01T00:00:00.000Z"]) {
    expect(dayOf(parseDate(written)), written).toBe("2025-03-01");
  }
  for (const hour of [1, 23]) {
    const now = new Date(2025, 2, 1, hour, 5).getTime();
    vi.setSystemTime(now);
    expect(dayOf(now)).toBe("2025-03-01");
    expect(formatAge(latestDate("Released 2025-03-01", now))).toBe("today");
    expect(formatAge(parseDate("2025-02-28"))).toBe("1 day ago");
  }
});

test.each([
  [0, "just now"],
  [0.25, "6 hours ago"],
  [59, "59 days ago"],
  [60, "2 months ago"],
  [89.9, "2 months ago"],
  [90, "3 months ago"],
  [180, "6 months ago"],
  [730, "2 years ago"],
])("%d days read as %s", (days, age) => {
  vi.setSystemTime("2031-04-05T09:31:07Z");
  expect(formatAge(Date.now() - days * DAY_MS)).toBe(age);
});
