import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { importSource, ROOT, startServer } from "./packed.mjs";
import { median, report, timed } from "./report.mjs";
import { noteText } from "./text.mjs";

const BYTES = 2 ** 30;
const NOTES = 100;
const RUNS = 3;

/** One project. Each conversation reads 150 source files and three notes, and rewrites one note. */
async function generateHome(dir) {
  const { Transcript, slugOf } = await importSource(dir, "transcripts", ["cli/demo/transcript", "memory/client/slug"]);
  const home = join(dir, "talkative");
  const config = join(home, ".claude");
  const cwd = join(home, "app");
  const slugDir = join(config, "projects", slugOf(cwd));
  for (const made of [join(cwd, ".git"), join(slugDir, "memory")]) mkdirSync(made, { recursive: true });
  const fileOf = (n) => join(slugDir, "memory", `n${n % NOTES}.md`);
  const textOf = (n) => noteText(`n${n % NOTES}`, "project", "n0");
  const texts = Array.from({ length: NOTES }, (_, n) => textOf(n));

  const source = readFileSync(join(ROOT, "lib/changes/plan-builder.ts"), "utf8");
  const files = [];
  for (let bytes = 0, n = 0; bytes < BYTES; n++) {
    const talk = new Transcript({ cwd, at: Date.now() - 30 * 86_400_000 + n * 1_000_000 }).says("Fix the build.");
    for (let i = 0; i < 150; i++) talk.read(join(cwd, "src", `${i}.ts`), source).answers("This one looks fine.");
    for (let i = 1; i < 4; i++) talk.read(fileOf(n + i), texts[(n + i) % NOTES]);
    const before = texts[n % NOTES];
    texts[n % NOTES] = textOf(n);
    files.push(talk.write(fileOf(n), texts[n % NOTES], before).save(slugDir));
    bytes += statSync(files.at(-1)).size;
  }
  for (const [n, text] of texts.entries()) writeFileSync(fileOf(n), text);
  const state = join(home, "state");
  const env = { PATH: process.env.PATH, HOME: home, CLAUDE_CONFIG_DIR: config, MEMORY_DASHBOARD_HOME: state };
  return { home, env, files, state };
}

/** The server's peak memory, and its slowest answer, until it has read every transcript. */
async function watchServer(bin, { env, state }, transcripts) {
  rmSync(state, { recursive: true, force: true });
  const server = await startServer(
    [bin, "--no-open", "--port", "0", ...(transcripts ? [] : ["--no-transcripts"])],
    env,
  );
  await server.get("/api/folders");
  let slowestMs = 0;
  for (let isRead = false; !isRead; await sleep(20)) {
    const ask = async () => (isRead = (await server.post("call/usage", {})).reading !== null || !transcripts);
    slowestMs = Math.max(slowestMs, await timed(ask));
  }
  await server.settle();
  const peakMb = server.peakMb();
  await server.stop();
  return { peakMb, slowestMs };
}

/** Command times include starting the process. The files are in the page cache, for `grep` too. */
export async function measureTranscripts({ bin, dir, floors: { node } }) {
  const generated = await generateHome(dir);
  const { home, env, files, state } = generated;
  // Or the first flush of ours would wait for the gigabyte that was just generated.
  execFileSync("sync", ["-f", home]);
  const grep = await median(RUNS, () => timed(() => execFileSync("grep", ["-c", "/memory/", ...files])));
  const listWithout = (removed) =>
    median(RUNS, () => {
      if (removed) rmSync(removed, { recursive: true, force: true });
      return timed(() => execFileSync(process.execPath, [bin, "list", "--usage", "--json"], { env }));
    });
  const againstGrep = [3 * grep, { of: "3 × grep" }];
  const first = `1 GB of transcripts, first run, rebuilding ${files.length} changes`;
  report(first, await listWithout(state), ...againstGrep);
  report(
    "1 GB of transcripts, reading only",
    await listWithout(join(state, "transcripts/ledger.json")),
    ...againstGrep,
  );
  report("1 GB of transcripts, nothing new", await listWithout(null), 4 * node, { of: "4 × node" });

  const reading = await watchServer(bin, generated, true);
  const idle = await watchServer(bin, generated, false);
  report("Extra peak memory while reading them", reading.peakMb - idle.peakMb, 100, { unit: "MB" });
  report("Slowest answer meanwhile", reading.slowestMs, 100);
  rmSync(home, { recursive: true });
}
