import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { generateHomes } from "./homes.mjs";
import { report } from "./report.mjs";
import { startWatched } from "./watched.mjs";

const MOST_MS = 200;
const SHAPES = { large: [300, 35], crowded: [1500, 7], deepest: [1, 10_000] };
/** How many notes a large change takes. */
const MANY = 2000;

const someNotes = async (server) => (await server.folders()).flatMap(({ notes }) => notes).slice(0, MANY);

/** In order: each goes on from where the last one ended. `kept` carries what a later one needs. */
const SCENARIOS = {
  Launch: (server) => server.call("sync", { cursor: null, rescan: false }),
  "The first record of history": (server) => server.rest(),
  Findings: (server) => server.call("findings", { scope: {} }),
  "The first search": (server) => server.call("search", { query: "no such thing", groups: [] }),
  "The review's status": (server) => server.call("reviewStatus"),
  "Rules taught more than once": (server) => server.call("taught"),
  async "Findings after one save"(server, home) {
    appendFileSync(home.notes[0].file, "One more line.\n");
    await server.rest();
    await server.call("findings", { scope: {} });
  },
  async "Fix all, preview"(server, _home, kept) {
    kept.preview = await server.preview("fixAll", { scope: {} });
  },
  "Fix all, apply": (server, _home, kept) => server.apply(kept.preview),
  async Backup(server, _home, kept) {
    kept.zip = await (await server.send("backup", "{}")).arrayBuffer();
  },
  Export: async (server) => (await server.send("export", "{}")).arrayBuffer(),
  async "Move 2,000 notes, and undo"(server, _home, kept) {
    const { id } = (await server.folders()).findLast(({ notes }) => !notes.length);
    kept.notes = await someNotes(server);
    await server.lap();
    const { changeId } = await server.change("moveNotes", { notes: kept.notes, toFolderId: id });
    await server.change("undo", { changeId });
  },
  async "Record 2,000 edits and 2,000 deletions"(server, home) {
    for (const { file } of home.notes.slice(0, MANY)) appendFileSync(file, "One more line.\n");
    await server.rest();
    for (const { file } of home.notes.slice(0, MANY)) rmSync(file);
    await server.rest();
  },
  async "Activity and the trash"(server) {
    await server.call("activityStatus");
    const { rows } = await server.call("activity");
    await server.call("changeDetails", { changeId: rows[0].id });
    await server.call("trash", { query: "no such thing" });
  },
  "Restore 2,000 notes": (server) => server.change("restoreAll", { alarm: "lost" }),
  async "Open a backup, and preview its restore"(server, _home, kept) {
    const { id } = await (await server.send("open-backup", kept.zip)).json();
    await server.call("restorePreview", { uploadId: id, mappings: [] });
  },
};

/** Each home also has an empty memory folder, to move notes to. */
async function stallHomes(dir) {
  mkdirSync(dir);
  const homes = await generateHomes(dir, SHAPES);
  for (const { env } of Object.values(homes)) {
    mkdirSync(join(env.CLAUDE_CONFIG_DIR, "projects", "-spare", "memory"), { recursive: true });
  }
  return homes;
}

export async function measureStalls({ bin, dir }) {
  const worst = new Map();
  for (const [name, home] of Object.entries(await stallHomes(join(dir, "stalls")))) {
    const server = await startWatched(bin, home);
    const kept = {};
    try {
      for (const [scenario, run] of Object.entries(SCENARIOS)) {
        console.error(`  ${name}: ${scenario}`);
        await run(server, home, kept);
        const { longest } = await server.lap();
        if (longest.clock > (worst.get(scenario)?.clock ?? 0)) worst.set(scenario, { ...longest, name });
      }
    } finally {
      await server.stop();
    }
  }
  for (const [scenario, { clock, cpu, name }] of worst) {
    report(`Longest stall: ${scenario}`, clock, MOST_MS, { aside: `_${name}_, CPU ${cpu.toFixed(0)} ms` });
  }
}
