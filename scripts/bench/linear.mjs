import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generateHomes } from "./homes.mjs";
import { report } from "./report.mjs";
import { words } from "./text.mjs";
import { startWatched } from "./watched.mjs";

const MOST_TIMES = 15;
const NOTES = 200;
const LINES = 2000;

/** Facts under headings, with an item under every fifth. Half of them are the same in any two such indexes. */
function indexText(lines) {
  const lineAt = (n) => {
    if (n % 100 === 0) return `## Topic ${n / 100}`;
    return `${n % 5 === 4 ? "  " : ""}- Fact ${n}: ${n % 2 ? words(8) : "said in both indexes"}`;
  };
  return Array.from({ length: lines }, (_, n) => `${lineAt(n)}\n`).join("");
}

/** Takes each action once, from the request for its preview to the end of applying it, and tells `onCost` of it. */
async function takeActions(bin, dir, scale, onCost) {
  mkdirSync(dir);
  const { home } = await generateHomes(dir, { home: [2, NOTES * scale] });
  const server = await startWatched(bin, home);
  const measured = async (action, intent, input) => {
    await server.rest();
    await server.lap();
    const start = performance.now();
    const applied = await server.change(intent, input);
    const clock = performance.now() - start;
    if (!applied.changeId) throw new Error(`${action} changed nothing.`);
    onCost(action, { clock, ...(await server.lap()) });
    return applied;
  };
  const andUndo = async (action, intent, input) => {
    const { changeId } = await measured(action, intent, input);
    await measured(`${action}, undo`, "undo", { changeId });
  };

  try {
    const folders = await server.folders();
    const [from, to] = home.projects.map(({ notes }) => folders.find(({ path }) => path === dirname(notes[0].file)));
    await andUndo("Move 200 notes", "moveNotes", { notes: from.notes, toFolderId: to.id });
    await measured("Delete 200 notes", "deleteNotes", { notes: from.notes });
    await measured("Restore 200 notes from the trash", "restoreFromTrash", { items: await server.trash() });

    await server.change("deleteNotes", { notes: [...from.notes, ...to.notes] });
    for (const { path } of [from, to]) writeFileSync(join(path, "MEMORY.md"), indexText(LINES * scale));
    await server.call("sync", { cursor: null, rescan: true });
    await andUndo("Fit 2,000 lines", "fitIndex", { folderId: from.id, hold: [] });
    const merge = { folderId: from.id, to: home.projects[1].cwd, copy: true };
    const { changeId } = await measured("Merge indexes of 2,000 lines", "reconnect", merge);
    writeFileSync(join(to.path, "MEMORY.md"), "- A later fact.\n", { flag: "a" });
    await measured("Merge indexes of 2,000 lines, undo after a later edit", "undo", { changeId });
  } finally {
    await server.stop();
  }
}

export async function measureLinear({ bin, dir }) {
  const small = new Map();
  await takeActions(bin, join(dir, "linear-1"), 1, (action, cost) => small.set(action, cost));
  await takeActions(bin, join(dir, "linear-10"), 10, (action, { clock, cpu }) => {
    const base = small.get(action);
    const aside = `${base.clock.toFixed(0)} to ${clock.toFixed(0)} ms, CPU ${(cpu / base.cpu).toFixed(1)} ×`;
    report(`Cost at 10 × the size: ${action}`, clock / base.clock, MOST_TIMES, { unit: "×", aside });
  });
}
