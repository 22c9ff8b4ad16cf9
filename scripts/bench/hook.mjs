import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generateHomes } from "./homes.mjs";
import { median, report, timed } from "./report.mjs";

const RUNS = 21;

/** Each run of the installed plugin follows one of `node -e 0`, so that a busy moment weighs on both. */
export async function measureHook({ bin, dir }) {
  const { env, projects } = (await generateHomes(dir, { hooked: [300, 35] })).hooked;
  const node = (args, input) => execFileSync(process.execPath, args, { env, input, encoding: "utf8" });
  const [plugin] = JSON.parse(node([bin, "plugin", "install", "--json"])).plugins;
  const [{ cwd, notes }] = projects;
  const { file, text } = notes[0];
  const index = join(dirname(file), "MEMORY.md");
  const indexText = readFileSync(index, "utf8");

  const write = (hook_event_name, file_path, content, originalFile = null) => ({
    hook_event_name,
    tool_name: "Write",
    tool_input: { file_path, content },
    tool_response: { type: originalFile ? "update" : "create", originalFile },
  });
  const command = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ls src/ > out.txt" } };
  const secret = `${text}\nghp_${"q7Rw2LmZ9xKd".repeat(3)}\n`;
  const cases = [
    ["a file that is not memory", 2, write("PreToolUse", join(cwd, "README.md"), text)],
    ["a shell command", 2, command],
    ["before a note", 5, write("PreToolUse", file, text)],
    ["refusing a secret", 5, write("PreToolUse", file, secret), /"deny"/],
    ["after a new note", 5, write("PostToolUse", file, text)],
    ["after a new entry", 5, write("PostToolUse", index, indexText, indexText.replace(/.*\n$/, ""))],
  ];
  for (const [name, target, event, expected = /^/] of cases) {
    const input = JSON.stringify({ session_id: name, cwd, ...event });
    const { ratio, ms } = await median(RUNS, async () => {
      const floor = await timed(() => node(["-e", "0"], ""));
      const ms = await timed(() => {
        const answer = node([join(plugin.dir, "run.cjs"), "hook"], input);
        if (!expected.test(answer)) throw new Error(`For ${name}, the hook answered "${answer}".`);
      });
      return { ratio: ms / floor, ms };
    });
    report(`Hook, ${name}`, ratio, target, { unit: "× node", aside: `${ms.toFixed(0)} ms` });
  }
}
