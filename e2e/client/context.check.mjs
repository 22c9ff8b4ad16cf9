import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { UNDER_WINE, unlessLacking } from "../support/wine.mjs";
import { ANSWERS_FILE, asClientNames, toAnswer } from "./answers.mjs";
import { arrange, cases } from "./cases/all.mjs";
import { clientContext } from "./converse.mjs";
import { command } from "./product.mjs";
import { createWorld } from "./world.mjs";

const recording = Boolean(process.env.RECORD_ANSWERS);
const answers = JSON.parse(readFileSync(ANSWERS_FILE, "utf8"));

/** The words that start a command which alone sees `dir` laid over /etc. Nothing can be written through it. */
const seeingOverEtc = (dir) => [
  ...["unshare", "-m", "sh", "-c"],
  'mount -t overlay overlay -o "lowerdir=$0:/etc" /etc && exec "$@"',
  dir,
];
const [unshare, ...trial] = seeingOverEtc(import.meta.dirname);
const noOverlay =
  spawnSync(unshare, [...trial, "true"]).status !== 0 &&
  `It needs a mount namespace of its own${UNDER_WINE ? ", and Wine has none" : ""}.`;

describe("context equals what the client sends", { concurrency: availableParallelism() }, () => {
  for (const [name, testCase] of Object.entries(cases)) {
    it(
      name,
      { skip: testCase.skip || (testCase.managed && noOverlay) },
      unlessLacking(async (t) => {
        const world = createWorld();
        t.after(world.remove);
        const start = arrange(world, testCase);
        if (testCase.managed) world.launcher = seeingOverEtc(join(world.root, "etc"));
        // The product goes first, because the client creates folders and rewrites its own settings.
        const args = ["context", start.cwd, ...(start.agent ? ["--agent", start.agent] : [])];
        const { folder, index, instructions } = await command(world, args, start.env);
        const sent = await clientContext(world, start);
        if (recording) answers[name] = toAnswer(sent, world, testCase);

        assert.deepEqual(
          { folder, index: index.split("\n"), instructions: instructions.map(asClientNames) },
          { ...sent, index: sent.index.split("\n") },
        );
        // The recorded answers are those of Linux.
        if (process.platform !== "linux") return;
        assert.deepEqual(toAnswer(sent, world, testCase), answers[name], "The recorded answer is stale: use --record.");
      }),
    );
  }

  after(() => {
    if (!recording) return;
    const inOrder = Object.fromEntries(Object.keys(cases).map((name) => [name, answers[name]]));
    writeFileSync(ANSWERS_FILE, `${JSON.stringify(inOrder, null, 2)}\n`);
  });
});
