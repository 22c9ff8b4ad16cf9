import { LOCAL, mapValues, USER } from "./parts.mjs";

const PLUGINS = "~/.claude/plugins";
const KIT = `${PLUGINS}/cache/shop/kit/1`;
const MANIFEST = `${KIT}/.claude-plugin/plugin.json`;
const AGENT = `${KIT}/agents/any-name.md`;
const define = (scope) => `---\nname: reviewer\ndescription: Reviews\nmemory: ${scope}\n---\nReview.\n`;
// An agent that a setting names may be missing; one that `--agent` names must exist.
const bySetting = (settings) => ({ agent: undefined, files: { [LOCAL]: { agent: "kit:reviewer", ...settings } } });

const scenes = {
  "an agent with user scope": {},
  "an agent with project scope": { files: { [AGENT]: define("project") } },
  "the name in the manifest": { agent: "tools:reviewer", files: { [MANIFEST]: { name: "tools" } } },
  "an agent named by its file": {
    agent: "kit:plain",
    files: { [`${KIT}/agents/plain.md`]: "---\nmemory: user\n---\nA." },
  },
  "an agent in a sub-folder": { agent: "kit:team:reviewer", files: { [`${KIT}/agents/team/a.md`]: define("user") } },
  "an agent by its short name": { agent: "reviewer" },
  "the user's agent over the short name": { agent: "reviewer", files: { "~/.claude/agents/a.md": define("local") } },
  "agents that the manifest lists": {
    files: { [MANIFEST]: { name: "kit", agents: ["./more/a.md"] }, [`${KIT}/more/a.md`]: define("local") },
  },
  "the agent that its settings start": { agent: undefined, files: { [`${KIT}/settings.json`]: { agent: "reviewer" } } },
  "an agent chosen by a setting": bySetting({}),
  "turned off in the project": bySetting({ enabledPlugins: { "kit@shop": false } }),
  "installed for this project": { ...bySetting({}), project: "." },
  "installed for another project": { ...bySetting({}), project: "../other" },
};

function install(world, project) {
  const scope = project ? { scope: "project", projectPath: world.directory(project) } : { scope: "user" };
  const shop = `${PLUGINS}/marketplaces/shop`;
  const source = { source: "github", repo: "example/shop" };
  world.write({
    [`${PLUGINS}/installed_plugins.json`]: {
      version: 2,
      plugins: { "kit@shop": [{ ...scope, installPath: world.path(KIT), version: "1" }] },
    },
    [`${PLUGINS}/known_marketplaces.json`]: {
      shop: { source, installLocation: world.path(shop), lastUpdated: "2026-01-01T00:00:00Z" },
    },
    [`${shop}/.claude-plugin/marketplace.json`]: {
      name: "shop",
      owner: { name: "Example" },
      plugins: [{ name: "kit", source: "./kit" }],
    },
  });
}

export const pluginCases = mapValues(scenes, ({ project, ...scene }) => ({
  agent: "kit:reviewer",
  ...scene,
  setup: (world) => install(world, project),
  files: {
    "memory:MEMORY.md": "- The project's",
    "~/.claude/agent-memory/kit-reviewer/MEMORY.md": "- The plugin's",
    [USER]: { enabledPlugins: { "kit@shop": true } },
    [AGENT]: define("user"),
    ...scene.files,
  },
}));
