// `npm run bench [part...]`: measures the packed product against floors from the same run. See docs/performance.md.

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { measureAhead } from "./ahead.mjs";
import { measureBrowser } from "./browser.mjs";
import { measureEvidence } from "./evidence.mjs";
import { measureFloors } from "./floors.mjs";
import { generateHomes } from "./homes.mjs";
import { measureHook } from "./hook.mjs";
import { measureLaunch } from "./launch.mjs";
import { measureLinear } from "./linear.mjs";
import { installPacked } from "./packed.mjs";
import { measureParsers } from "./parsers.mjs";
import { measurePolling } from "./polling.mjs";
import { printReport, report } from "./report.mjs";
import { measureServer } from "./server.mjs";
import { measureStalls } from "./stalls.mjs";
import { measureTranscripts } from "./transcripts.mjs";

const PARTS = {
  launch: measureLaunch,
  ahead: measureAhead,
  server: measureServer,
  polling: measurePolling,
  browser: measureBrowser,
  parsers: measureParsers,
  transcripts: measureTranscripts,
  evidence: measureEvidence,
  hook: measureHook,
  stalls: measureStalls,
  linear: measureLinear,
};
/** These make their own homes, and their targets need no floor. */
const SELF_CONTAINED = ["ahead", "evidence", "hook", "stalls", "linear"];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) throw new Error(`No part named ${unknown}. The parts: ${Object.keys(PARTS).join(", ")}.`);

const dir = realpathSync(mkdtempSync(join(tmpdir(), "md-bench-")));
try {
  console.error("Packing, generating homes and measuring the floors…");
  const { bin, tarballBytes } = installPacked(dir);
  const homes = chosen.every((name) => SELF_CONTAINED.includes(name)) ? null : await generateHomes(dir);
  const floors = homes && (await measureFloors(homes.large));
  for (const name of chosen) {
    console.error(`Measuring: ${name}`);
    await PARTS[name]({ bin, dir, homes, floors });
  }
  report("Tarball", tarballBytes / 2 ** 20, 6, { unit: "MB" });
  console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
  if (floors) {
    const { node, E, R, emptyRss } = floors;
    console.log(
      `node -e 0: ${node.toFixed(0)} ms. E: ${E.toFixed(0)} ms, ${emptyRss.toFixed(0)} MB. R: ${R.toFixed(0)} ms.`,
    );
  }
  console.log();
} finally {
  printReport();
  rmSync(dir, { recursive: true, force: true });
}
