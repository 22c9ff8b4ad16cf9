import { agentCases } from "./agents.mjs";
import { folderCases } from "./folders.mjs";
import { generatedListCases } from "./generated-list.mjs";
import { importCases } from "./imports.mjs";
import { indexCases } from "./index-text.mjs";
import { instructionCases } from "./instructions.mjs";
import { managedCases } from "./managed.mjs";
import { pluginCases } from "./plugins.mjs";
import { randomCases } from "./random.mjs";
import { settingsCases } from "./settings.mjs";

const groups = {
  index: indexCases,
  "generated list": generatedListCases,
  folder: folderCases,
  settings: settingsCases,
  agent: agentCases,
  plugin: pluginCases,
  managed: managedCases,
  instructions: instructionCases,
  imports: importCases,
  random: randomCases,
};

/**
 * A case may have `setup(world)`, `files`, `links`, and the `cwd`, `agent` and `env` to start with.
 * `unordered` marks one whose instruction order is the file system's, and so cannot be recorded.
 * `managed` marks one with files in the managed directory, and `skip` says why one cannot be built here.
 */
export const cases = Object.fromEntries(
  Object.entries(groups).flatMap(([group, members]) =>
    Object.entries(members).map(([name, testCase]) => [`${group}: ${name}`, testCase]),
  ),
);

/** Builds a case's files in a world and returns how to start there. */
export function arrange(world, { setup, files = {}, links = {}, cwd = ".", agent, env }) {
  setup?.(world);
  world.write(files);
  for (const [name, target] of Object.entries(links)) world.link(name, target);
  return { cwd: world.directory(cwd), agent, env };
}
