import { expect, test, vi } from "vitest";
import { createHome } from "@/e2e/support/vitest";
import { exportedPages } from "./pages";

test.for(["notes/__next.notes.__PAGE__.txt", "notes/__next.notes/__PAGE__.txt"])(
  "a prefetch that the build wrote to %s is served where the page asks for it",
  (file) => {
    const home = createHome();
    home.write(file, "The prefetch");
    const end = vi.fn();
    const writeHead = vi.fn(() => ({ end }));
    exportedPages(home.dir)(null, { writeHead }, "/notes/__next.notes.__PAGE__.txt");
    expect([writeHead.mock.lastCall[0], String(end.mock.lastCall[0])]).toEqual([200, "The prefetch"]);
  },
);
