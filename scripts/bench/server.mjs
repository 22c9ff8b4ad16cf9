import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, startServer } from "./packed.mjs";
import { median, percentile, report, timed } from "./report.mjs";
import { pick, WORDS } from "./text.mjs";

const IDLE_MS = 10_000;
const REPORT_HEAP = join(ROOT, "scripts/bench/report-heap.cjs");

/** Each query as it is typed, letter by letter. */
const typedQueries = () =>
  [
    WORDS[900],
    "database",
    "configuracao",
    `${WORDS[60]} ${WORDS[300]}`,
    "設定",
    "no such thing",
    WORDS[5000],
    WORDS[20_000],
  ].flatMap((query) => [...query].map((_, i) => query.slice(0, i + 1)));

export async function measureServer({ bin, homes: { large }, floors: { R, emptyRss } }) {
  rmSync(large.env.MEMORY_DASHBOARD_HOME, { recursive: true, force: true });
  const server = await startServer(["--require", REPORT_HEAP, bin, "--no-open", "--port", "0"], large.env);
  try {
    let { cursor } = await server.post("call/sync", { cursor: null, rescan: false });
    const searches = [];
    for (const query of typedQueries()) searches.push(await timed(() => server.post("call/matches", { query })));
    report("Search, p95 from the first query", percentile(searches, 0.95), R / 10, { of: "R / 10" });

    await server.get("/api/findings");
    await server.settle();
    // The first minute holds one clean-up of history, and V8's own shrinking of the heap.
    await sleep(IDLE_MS * 6);
    const idleCpu = await median(3, async () => {
      const before = server.cpuMs();
      await sleep(IDLE_MS);
      return server.cpuMs() - before;
    });
    report("CPU in 10 idle seconds", idleCpu, 10, { of: "one clock tick" });
    report("Memory after use", server.rssMb(), emptyRss + 160, { unit: "MB", of: "E + 160" });

    const taught = await timed(() => server.post("call/taught", {}));
    report("Find the rules taught more than once", taught, 2000);

    const afterChanges = async (count) => {
      for (let change = 1; change <= count; change++) {
        const { file, text } = pick(large.notes);
        writeFileSync(file, `${text}Change ${change}.\n`);
        if (change % 50) continue;
        await sleep(60);
        ({ cursor } = await server.post("call/sync", { cursor, rescan: false }));
      }
      await server.get("/api/findings");
      await server.settle();
      return server.liveHeapMb();
    };
    const warm = await afterChanges(10_000);
    report("Live heap after 10,000 more changes", await afterChanges(10_000), warm * 1.05, {
      unit: "MB",
      of: "after the first 10,000, + 5%",
    });
  } finally {
    await server.stop();
  }
}
