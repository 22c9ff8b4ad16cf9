import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { UNDER_WINE } from "../support/wine.mjs";
import { startMockApi } from "./mock-api.mjs";

/**
 * Runs one conversation of the real client in a throw-away world and returns the requests it sent.
 * `calls` are the tool calls that the model makes, such as `{ name: "Read", input: { file_path } }`.
 */
export async function converse(world, { cwd = world.project, calls = [], agent, env, prompt = "Hello." } = {}) {
  if (!process.env.CLIENT) throw new Error("CLIENT is not set: run this check with `npm run test:client`.");
  const api = await startMockApi(calls);
  try {
    const [program, ...args] = [...(world.launcher ?? []), process.env.CLIENT, "-p", prompt];
    const running = promisify(execFile)(program, [...args, ...(agent ? ["--agent", agent] : [])], {
      cwd,
      timeout: 300_000,
      env: {
        ...world.env,
        ...env,
        ANTHROPIC_BASE_URL: api.url,
        ANTHROPIC_API_KEY: "not-a-key",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      },
    });
    running.child.stdin.end();
    // Under Wine the client now and then fails to exit after its answer.
    let lingered = false;
    if (UNDER_WINE) {
      running.child.stdout.once("data", () => setTimeout(() => (lingered = running.child.kill()), 20_000).unref());
    }
    await running.catch((error) => {
      if (!lingered) throw error;
    });
    return api.requests;
  } finally {
    api.close();
  }
}

const textOf = (content) => (typeof content === "string" ? content : content.map((part) => part.text ?? "").join("\n"));
const withoutWarning = (index) => index.replace(/\n\n(> )?WARNING: MEMORY\.md is .*$/s, "");

/** What a request holds, in the shape that `context --json` prints. */
function sentContext(request) {
  const system = textOf(request.system);
  const opening = textOf(request.messages[0].content);
  // An agent's prompt replaces the one that names the project's folder.
  const named =
    /memory (?:system )?at `(.*?)[\\/]`/.exec(system) ??
    /^Contents of (.*)[\\/]MEMORY\.md \(user's auto/m.exec(opening);
  const folder = named?.[1] ?? null;
  const instructions = [...opening.matchAll(/^Contents of (.*) \((?!user's auto-memory)[^()]*\):$/gm)].map(
    (header) => header[1],
  );
  if (system.includes("# Persistent Agent Memory")) {
    const index = /\n## MEMORY\.md\n\n(.*)$/s.exec(system)[1];
    const empty = index.startsWith("Your MEMORY.md is currently empty.");
    return { folder, index: empty ? "" : withoutWarning(index), instructions };
  }
  const quoted = /^Contents of .* \(user's auto-memory.*\n\n.*\n((?:\n> .*)+)/m.exec(opening)?.[1] ?? "";
  return { folder, index: withoutWarning(quoted.replaceAll("\n> ", "\n").slice(1)), instructions };
}

/** What the real client loads when it starts in a world. */
export const clientContext = async (world, start) => sentContext((await converse(world, start))[0]);
