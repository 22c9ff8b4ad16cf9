import { LOCAL, MANAGED, mapValues, USER } from "./parts.mjs";

const SETTINGS = `${MANAGED}/managed-settings.json`;
const CLAUDE_MD = `${MANAGED}/CLAUDE.md`;
const RULE = `${MANAGED}/.claude/rules/a.md`;
const dropIn = (name) => `${MANAGED}/managed-settings.d/${name}`;
const to = (name) => ({ autoMemoryDirectory: `~/${name}` });
const define = (scope) => `---\nname: reviewer\ndescription: Reviews\nmemory: ${scope}\n---\nReview.\n`;
const everyKind = { [SETTINGS]: { claudeMd: "In settings." }, [CLAUDE_MD]: "A file.", [RULE]: "A rule." };

const scenes = {
  "the order of instructions": { files: { ...everyKind, "~/.claude/CLAUDE.md": "Mine." } },
  "places that do not load": { files: { [`${MANAGED}/rules/a.md`]: "A.", [`${MANAGED}/.claude/CLAUDE.md`]: "B." } },
  "a rule with paths": { files: { [RULE]: "---\npaths: src/*\n---\nLater." } },
  "an import outside the project": { files: { [CLAUDE_MD]: "@more.md", [`${MANAGED}/more.md`]: "More." } },
  "an import inside the project": {
    setup: (world) => world.write({ [CLAUDE_MD]: `@${world.path("more.md")}` }),
    files: {
      [SETTINGS]: { claudeMd: "In settings." },
      "more.md": "More.",
      [USER]: { claudeMdExcludes: ["**/more.md"] },
    },
  },
  "a user's excludes": { files: { ...everyKind, "CLAUDE.md": "Excluded.", [USER]: { claudeMdExcludes: ["**"] } } },
  "its own excludes": { files: { [SETTINGS]: { claudeMdExcludes: ["**/CLAUDE.md"] }, "CLAUDE.md": "Excluded." } },
  "AGENTS.md beside a managed CLAUDE.md": { files: { [CLAUDE_MD]: "A file.", "AGENTS.md": "Loads too." } },
  "claudeMd in a user's settings": { files: { [USER]: { claudeMd: "Ignored." } } },
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: { env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" }, files: everyKind },
  "a folder over the local file's": { files: { [SETTINGS]: to("a"), [LOCAL]: to("b") } },
  "drop-ins by name": {
    files: {
      [SETTINGS]: to("c"),
      [dropIn("10.json")]: { ...to("b"), claudeMd: "Ten." },
      [dropIn("9.json")]: { ...to("a"), claudeMd: "Nine." },
    },
  },
  "drop-ins that are not read": { files: { [dropIn(".a.json")]: to("a"), [dropIn("b.txt")]: to("b") } },
  "a key of the wrong type": { files: { [SETTINGS]: { ...to("a"), autoMemoryEnabled: "no" } } },
  "turned off": { files: { [SETTINGS]: { autoMemoryEnabled: false }, [LOCAL]: { autoMemoryEnabled: true } } },
  "an agent over the project's": {
    agent: "reviewer",
    files: { [`${MANAGED}/.claude/agents/a.md`]: define("user"), ".claude/agents/a.md": define("local") },
  },
};

const indexes = { "memory:MEMORY.md": "- Default", "~/a/MEMORY.md": "- In a", "~/b/MEMORY.md": "- In b" };

export const managedCases = mapValues(scenes, (scene) => ({
  ...scene,
  managed: true,
  setup(world) {
    world.directory(MANAGED);
    scene.setup?.(world);
  },
  files: { ...indexes, ...scene.files },
}));
