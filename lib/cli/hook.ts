// The `hook` command. Claude waits for it on every write, so it is built apart and loads none of the other commands.
import { parseArgs } from "node:util";
import { answerEvent } from "@/lib/actions/hook/answer";
import { type HookAnswer, readEvent } from "@/lib/actions/hook/event";
import { type EnvironmentFlags, environmentFrom } from "@/lib/disk/environment";
import { safe } from "./print/terminal";

/** Claude Code sends the event at once, and closes the pipe. */
const INPUT_PATIENCE_MS = 2000;
const MOST_INPUT_BYTES = 64 * 1024 * 1024;

function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      process.stdin.destroy();
      resolve(Buffer.concat(chunks).toString());
    };
    const timer = setTimeout(finish, INPUT_PATIENCE_MS);
    process.stdin.on("end", finish).on("error", finish);
    process.stdin.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MOST_INPUT_BYTES) chunks.push(chunk);
    });
  });
}

/** A file's name or text must not steer the terminal in which Claude Code shows it. */
const plain = (_key: string, value: unknown) => (typeof value === "string" ? safe(value) : value);

function print(hookEventName: string, { refusal, forClaude, forUser }: HookAnswer): void {
  if (!refusal && !forClaude && !forUser) return;
  const hookSpecificOutput = refusal
    ? { hookEventName, permissionDecision: "deny", permissionDecisionReason: refusal }
    : forClaude && { hookEventName, additionalContext: forClaude };
  process.stdout.write(`${JSON.stringify({ systemMessage: forUser, hookSpecificOutput }, plain)}\n`);
}

/** An unknown flag is passed over. */
function readFlags(): EnvironmentFlags {
  if (process.argv.length === 3) return {};
  const list = { type: "string", multiple: true } as const;
  const { values } = parseArgs({ strict: false, options: { "claude-dir": list, folder: list } });
  const paths = (given: unknown) => [given].flat().filter((path) => typeof path === "string" && path) as string[];
  return {
    claudeDir: paths(values["claude-dir"]),
    folder: paths(values.folder),
    readOnly: "read-only" in values,
    transcripts: !("no-transcripts" in values),
  };
}

/** Whatever goes wrong, it says nothing to Claude, and so lets the write through. */
async function run(): Promise<void> {
  try {
    const env = environmentFrom(readFlags());
    const event = readEvent(await readInput(), env);
    print(event.name, await answerEvent(event, env));
  } catch (error) {
    // Claude Code shows this only in its debug log. A parser's own message would quote the input.
    const cause = error instanceof SyntaxError ? "its input is not JSON" : String(error);
    process.stderr.write(`memory-dashboard hook did nothing: ${safe(cause)}\n`);
  }
}

void run();
