import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { readContext } from "@/lib/disk/context";
import { environmentFrom } from "@/lib/disk/environment";
import { Scan } from "@/lib/disk/scan";
import { ANSWERS_FILE, toAnswer } from "./answers.mjs";
import { arrange, cases } from "./cases/all.mjs";
import { createWorld } from "./world.mjs";

const answers = JSON.parse(readFileSync(ANSWERS_FILE, "utf8"));

test.for(Object.entries(cases))("context gives the client's recorded answer for %s", ([name, testCase]) => {
  const world = createWorld();
  onTestFinished(world.remove);
  const { cwd, agent, env } = arrange(world, testCase);
  const scan = new Scan(environmentFrom({}, { ...world.env, ...env }, world.home), []);

  const { folder, index, instructions } = readContext(scan, world.config, cwd, agent);

  const context = { folder: folder?.aliases[0] ?? null, index, instructions: instructions.map(({ file }) => file) };
  expect(toAnswer(context, world, testCase)).toEqual(answers[name]);
});
