import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { daysAgo } from "@/e2e/support/home";
import { createHome } from "@/e2e/support/vitest";
import { Poller } from "./poller";

test("each round reports exactly what changed since the last", async () => {
  const home = createHome();
  for (const name of ["a.md", "b.md", "c.log", "deep/d.md"]) home.write(`dir/${name}`, "one");
  fs.utimesSync(home.path("dir"), daysAgo(1), daysAgo(1));
  const setTimer = vi.spyOn(globalThis, "setTimeout").mockReturnValue({ unref: () => ({}) });
  onTestFinished(() => setTimer.mockRestore());
  const changed = [];
  const poller = new Poller({ follows: (_, name) => name.endsWith(".md"), onChange: (_, name) => changed.push(name) });
  poller.add(home.path("dir"));
  const round = async () => {
    await setTimer.mock.lastCall[0]();
    return changed.splice(0).sort();
  };

  expect(await round()).toEqual([]);
  for (const name of ["a.md", "c.log", "deep/new.md"]) home.write(`dir/${name}`, "three");
  expect(await round()).toEqual(["a.md"]);
  fs.renameSync(home.path("dir/b.md"), home.path("dir/b.txt"));
  expect(await round()).toEqual(["b.md", "b.txt"]);
  expect(await round()).toEqual([]);
  fs.renameSync(home.path("dir"), home.path("away"));
  expect(await round()).toContain(null);
  expect(await round()).toEqual([]);
  fs.renameSync(home.path("away"), home.path("dir"));
  expect(await round()).toContain("a.md");
});
