// What the plugin is made of.
import { handOver, TASK } from "@/lib/audit/verify/prompt";
import { commandFiles } from "@/lib/disk/plugin/built";
import { DESCRIPTOR, PLUGIN_NAME, type PluginFiles } from "@/lib/disk/plugin/installed";

/** Claude Code puts the plugin's directory here, in a hook's arguments and in a skill's text. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code expands it.
const LAUNCHER = "${CLAUDE_PLUGIN_ROOT}/run.cjs";

/** With `args` no shell runs, so one file serves every system. A timeout, in seconds, lets the write through. */
const hook = (timeout: number, only?: string) => ({
  type: "command",
  command: "node",
  args: [LAUNCHER, "hook"],
  ...(only && { if: only }),
  timeout,
});

const HOOKS = {
  SessionStart: [{ hooks: [hook(10)] }],
  // No `if`: a secret may go to a file of any name, and a rule does not see where a command's output goes.
  PreToolUse: [{ matcher: "Write|Edit|Bash|PowerShell", hooks: [hook(5)] }],
  PostToolUse: [{ matcher: "Write|Edit", hooks: [hook(5, "Write(*.md)"), hook(5, "Edit(*.md)")] }],
  Stop: [{ hooks: [hook(10)] }],
};

const COMMAND = `node "${LAUNCHER}"`;

const SKILL = `---
name: verify
description: Check this project's memory notes against its code, and hand the verdicts to memory-dashboard for the user to accept or reject. Use when the user asks whether memory is still true, or to verify or review it.
---

In the repository, run \`${COMMAND} review . --json\`. It lists the decisions that wait, most important first. Each has the \`files\` in doubt, the \`reasons\` for the doubt, and each file's entry in \`versions\`. Check the notes that the user named, or else the notes of the first twenty files. If no decision waits, say so, and offer to check the notes that the index lists. Do not open a file that is said to hold a secret.

${TASK}

${handOver(COMMAND)}
`;

/** Claude Code may be started without the variables of the shell in which the dashboard runs. */
const launcher = (stateDir: string) => `process.env.MEMORY_DASHBOARD_HOME = ${JSON.stringify(stateDir)};
try {
  require("./dist/bin.cjs");
} catch (error) {
  // A hook must not fail, not even in the middle of an update.
  if (process.argv[2] !== "hook") throw error;
}
`;

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** In the order of writing: Claude Code sees a plugin only once all that it runs is there. */
export function pluginContents(version: string, stateDir: string): PluginFiles {
  const descriptor = {
    name: PLUGIN_NAME,
    version,
    description: "Keeps secrets out of memory, says what a write made wrong, and keeps every version.",
    author: { name: "The memory-dashboard contributors" },
    license: "MIT",
  };
  return new Map<string, Uint8Array | string>([
    ...commandFiles().map(([name, bytes]) => [`dist/${name}`, bytes] as const),
    ["run.cjs", launcher(stateDir)],
    ["skills/verify/SKILL.md", SKILL],
    ["hooks/hooks.json", json({ hooks: HOOKS })],
    [DESCRIPTOR, json(descriptor)],
  ]);
}
