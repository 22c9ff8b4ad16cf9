import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { after, describe, it } from "node:test";
import { unlessLacking } from "../support/wine.mjs";
import { ANSWERS_FILE, toAnswer } from "./answers.mjs";
import { arrange, cases } from "./cases/all.mjs";
import { clientContext } from "./converse.mjs";
import { command } from "./product.mjs";
import { createWorld } from "./world.mjs";

const recording = Boolean(process.env.RECORD_ANSWERS);
const answers = recording ? {} : JSON.parse(readFileSync(ANSWERS_FILE, "utf8"));

describe("context equals what the client sends", { concurrency: availableParallelism() }, () => {
  for (const [name, testCase] of Object.entries(cases)) {
    it(
      name,
      unlessLacking(async (t) => {
        const world = createWorld();
        t.after(world.remove);
        const start = arrange(world, testCase);
        // The product goes first, because the client creates folders and rewrites its own settings.
        const args = ["context", start.cwd, ...(start.agent ? ["--agent", start.agent] : [])];
        const { folder, index, instructions } = await command(world, args, start.env);
        const sent = await clientContext(world, start);
        if (recording) answers[name] = toAnswer(sent, world, testCase);

        assert.deepEqual(
          { folder, index: index.split("\n"), instructions },
          { ...sent, index: sent.index.split("\n") },
        );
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
