// Times a first reading of transcripts against `grep -c` on the same files, and measures memory and responsiveness.
// Usage, after a build, on Linux: node scripts/bench-transcripts.mjs [MEGABYTES]
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const contents = 'export * from "./e2e/support/home"; export * from "./lib/cli/demo/transcript";';
const outfile = ".next/cache/bench-transcripts.mjs";
await build({ stdin: { contents, resolveDir: "." }, outfile, bundle: true, format: "esm", platform: "node" });
const { Home, Transcript, daysAgo, note } = await import(pathToFileURL(outfile));

const NOTES = 100;
const bytesWanted = Number(process.argv[2] ?? 1024) * 2 ** 20;
const source = readFileSync("lib/changes/plan-builder.ts", "utf8");
const home = new Home();
const notes = Object.fromEntries(Array.from({ length: NOTES }, (_, i) => [`n${i}.md`, note(`n${i}`)]));
const app = home.project("app", notes);

/** Each conversation reads 150 source files and three notes, and writes one note. */
function writeTranscripts() {
  const files = [];
  for (let bytes = 0, n = 0; bytes < bytesWanted; n++) {
    const talk = new Transcript({ cwd: app.dir, at: daysAgo(30).getTime() + n * 1_000_000 }).says("Fix the build.");
    for (let i = 0; i < 150; i++) talk.read(`${app.dir}/src/${i}.ts`, source).answers("This one looks fine.");
    for (let i = 1; i < 4; i++) talk.read(app.file(`n${(n + i) % NOTES}.md`), note("read"));
    files.push(talk.write(app.file(`n${n % NOTES}.md`), note(`version-${n}`), "").save(home.slugDir(app.dir)));
    bytes += statSync(files.at(-1)).size;
  }
  return files;
}

function medianMs(work) {
  const times = [1, 2, 3].map(() => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.round(times.sort((a, b) => a - b)[1]);
}

async function watchServer(...flags) {
  rmSync(home.state, { recursive: true, force: true });
  const server = await home.serve(...flags);
  await server.folders();
  let slowestMs = 0;
  for (let isRead = false; !isRead; await sleep(flags.length ? 1500 : 20)) {
    const start = performance.now();
    isRead = (await server.call("usage")).reading !== null || flags.length > 0;
    slowestMs = Math.max(slowestMs, Math.round(performance.now() - start));
  }
  const peakMb = Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))[1] / 1024);
  await server.stop();
  return { peakMb, slowestMs };
}

try {
  const files = writeTranscripts();
  const grepMs = medianMs(() => execFileSync("grep", ["-c", "/memory/", ...files]));
  const list = () => home.json("list", "--usage");
  const firstMs = medianMs(() => {
    rmSync(home.state, { recursive: true, force: true });
    list();
  });
  // Without its ledger it reads everything again, but has no history left to rebuild.
  const readingMs = medianMs(() => {
    rmSync(`${home.state}/transcripts/ledger.json`);
    list();
  });
  const againMs = medianMs(list);
  const [reading, idle] = [await watchServer(), await watchServer("--no-transcripts")];
  const extraMb = reading.peakMb - idle.peakMb;
  console.table({
    files: files.length,
    grepMs,
    firstMs,
    readingMs,
    againMs,
    extraMb,
    slowestAnswerMs: reading.slowestMs,
  });
} finally {
  await home.close();
}
