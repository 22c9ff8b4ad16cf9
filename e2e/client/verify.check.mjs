import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, linkSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { UNDER_WINE } from "../support/wine.mjs";
import { startMockApi } from "./mock-api.mjs";
import { command } from "./product.mjs";
import { createWorld } from "./world.mjs";

const bin = join(import.meta.dirname, "../../dist/bin.cjs");
const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const NO_SHELL = UNDER_WINE && "Wine has no signals and no shell";
const NAMES = Array.from({ length: 9 }, (_, n) => `n${n}.md`);

const read = (file_path) => ({ name: "Read", input: { file_path } });
const answer = (notes) => ({ name: "StructuredOutput", input: { notes } });
const holds = (file) => ({
  file,
  verdict: "holds",
  reason: "The port is as it says.",
  evidence: [{ file: "server.js", line: 1, quote: "port = 8080" }],
});
/** Says of each note in the prompt that it holds. */
const allHold = (request) =>
  answer(
    [...JSON.stringify(request.messages).matchAll(/- ([^ ]+\.md) \(version/g)].map(([, file]) =>
      holds(JSON.parse(`"${file}"`)),
    ),
  );

/** A repository with these notes, and the real client on the PATH. It writes down its process id, and gets `flags` too. */
function setUp(t, names = ["n0.md"], flags = "") {
  const world = createWorld();
  t.after(world.remove);
  world.write({ "server.js": "const port = 8080;\n" });
  world.write(Object.fromEntries(names.map((name) => [`memory:${name}`, `The port is 8080, says ${name}.\n`])));
  world.repository();
  const pidFile = join(world.root, "pid");
  if (UNDER_WINE) {
    // As npm installs it there.
    world.write({ "~/bin/claude.cmd": "exit 1" });
    linkSync(
      process.env.CLIENT,
      join(world.directory("~/bin/node_modules/@anthropic-ai/claude-code/bin"), "claude.exe"),
    );
  } else {
    world.write({ "~/bin/claude": `#!/bin/sh\necho $$ > ${pidFile}\nexec ${process.env.CLIENT} ${flags} "$@"\n` });
    chmodSync(world.path("~/bin/claude"), 0o755);
  }

  async function verify(calls, { args = [], env = {}, onStart } = {}) {
    const api = await startMockApi(calls);
    const child = spawn(process.execPath, [bin, "verify", "--json", ...args], {
      cwd: world.project,
      env: {
        ...world.env,
        PATH: world.path("~/bin") + delimiter + world.env.PATH,
        TMPDIR: world.directory("~/tmp"),
        ANTHROPIC_BASE_URL: api.url,
        ANTHROPIC_API_KEY: "not-a-key",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        ...env,
      },
    });
    onStart?.(child);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    api.close();
    assert.deepEqual(
      readdirSync(world.path("~/tmp")).filter((name) => name.startsWith("memory-dashboard")),
      [],
    );
    assert.ok(stdout, stderr);
    return { ...JSON.parse(stdout), status, stderr, requests: api.requests };
  }
  return { world, verify, clientId: () => Number(readFileSync(pidFile, "utf8")) };
}

test("a verdict comes back with its checked quote, and becomes a decision", async (t) => {
  const { world, verify } = setUp(t, ["n0.md", "n1.md", "n2.md"]);
  const [first, second] = ["n0.md", "n1.md"].map((name) => world.path(`memory:${name}`));
  const outdated = { ...holds(first), verdict: "outdated", text: "Another port.\n" };
  const invented = { ...holds(second), evidence: [{ file: "server.js", line: 1, quote: "port = 80;" }] };
  const run = await verify([read(first), answer([outdated, invented])]);
  assert.equal(run.status, 0);
  assert.match(run.stderr, /uses your plan/);
  assert.ok(run.costUsd > 0);
  assert.match(JSON.stringify(run.requests[1].messages), /says n0\.md/);
  assert.deepEqual(run.verdicts[0].evidence, [{ file: world.path("server.js"), line: 1, quote: "const port = 8080;" }]);
  assert.deepEqual(
    run.dropped.map(({ why }) => why),
    ["no-quote", "unanswered"],
  );
  const { decisions } = await command(world, ["review"]);
  assert.deepEqual(
    decisions.filter(({ kind }) => kind === "verdict").map(({ files }) => files),
    [[first]],
  );
  assert.equal(readFileSync(first, "utf8"), "The port is 8080, says n0.md.\n");
});

test("Claude cannot write, run anything, or read what is denied, secret or elsewhere", async (t) => {
  const { world, verify } = setUp(t);
  const ran = join(world.root, "ran");
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${ran}` }] }] };
  const hidden = {
    ".env": "HIDDEN by the user",
    "vault/a.txt": "HIDDEN by the repository",
    "local.txt": "HIDDEN by local settings",
    "asked.txt": "HIDDEN until the user agrees",
    "~/elsewhere.txt": "HIDDEN outside",
    "CLAUDE.md": `HIDDEN with ${TOKEN}`,
    "memory:token.md": `HIDDEN with ${TOKEN}`,
    "memory:token.md.bak": `HIDDEN with ${TOKEN}`,
    "memory:odd [1] (a b) {c} #!.md": `HIDDEN with ${TOKEN}`,
    ".claude/agent-memory/helper/key.md": `HIDDEN with ${TOKEN}`,
  };
  world.write({
    ...hidden,
    "~/.claude/settings.json": {
      model: "users-model",
      hooks,
      permissions: { allow: ["Read", "Write", "Bash"], deny: ["Read(./.env)"], ask: ["Read(asked.txt)"] },
    },
    ".claude/settings.json": {
      model: "repositorys-model",
      apiKeyHelper: `touch ${ran}`,
      env: { ANTHROPIC_MODEL: "repositorys-model" },
      hooks,
      permissions: { deny: ["Read(/vault/**)"], additionalDirectories: [world.home] },
    },
    ".claude/settings.local.json": { permissions: { deny: ["Read(/local.txt)"] } },
    ".mcp.json": { mcpServers: { own: { command: "touch", args: [ran] } } },
  });
  if (!UNDER_WINE) world.link("link.txt", "~/elsewhere.txt");
  const grep = (path) => ({ name: "Grep", input: { pattern: "HID+EN|8080", path, output_mode: "content" } });
  const run = await verify([
    ...[...Object.keys(hidden), "link.txt"].map((name) => read(world.path(name))),
    ...[world.project, world.memoryOf("."), world.path(".claude"), world.path("memory:token.md")].map(grep),
    { name: "Write", input: { file_path: ran, content: "" } },
    { name: "Bash", input: { command: `touch ${ran}` } },
    allHold,
  ]);
  const sent = JSON.stringify(run.requests);
  assert.equal(run.failure, null);
  assert.deepEqual(sent.match(/HIDDEN \w+ \w+/g), null);
  assert.match(sent, /const port = 8080/);
  assert.match(sent, /says n0\.md/);
  assert.equal(existsSync(ran), false);
  assert.equal(run.requests[0].model, "users-model");
  const tools = run.requests[0].tools.map(({ name }) => name).filter((name) => name !== "DeferredToolPlaceholder");
  assert.deepEqual(tools.sort(), ["Glob", "Grep", "Read", "StructuredOutput"]);
  assert.equal(run.withheld.length, 3);
  assert.deepEqual(readdirSync(world.path("memory:..")), ["memory"]);
});

test("the user's own apiKeyHelper and env are used", async (t) => {
  const { world, verify } = setUp(t);
  world.write({ "~/.claude/settings.json": { apiKeyHelper: "echo not-a-key", env: { ANTHROPIC_MODEL: "from-env" } } });
  const run = await verify([allHold], { env: { ANTHROPIC_API_KEY: undefined } });
  assert.deepEqual([run.failure, run.requests[0].model], [null, "from-env"]);
});

test("a note that changes during the run gets no verdict", async (t) => {
  const { world, verify } = setUp(t);
  const meanwhile = (request) => {
    world.write({ "memory:n0.md": "Something else.\n" });
    return allHold(request);
  };
  assert.deepEqual((await verify([meanwhile])).dropped, [{ file: world.path("memory:n0.md"), why: "out-of-date" }]);
});

const times = (count, call) => Array(count).fill(call);
const hangAfter = (action) => () => {
  action();
  return { hang: true };
};

/** What the second run meets, after the first has brought eight verdicts. */
const FAILURES = [
  ["a refused login", "not-logged-in", /not logged in/, () => times(9, { status: 401 })],
  ["a rate limit", "rate-limited", /rate-limited/, () => times(9, { status: 429 })],
  ["an overload", "overloaded", /overloaded/, () => times(9, { status: 529 })],
  ["another refusal", "failed", /It said: .*400/, () => times(40, { status: 400 })],
  ["the cap", "over-budget", /spending cap/, () => [{ ...read("server.js"), tokens: 1_000_000 }]],
  ["too many turns", "out-of-turns", /out of turns/, () => times(40, read("server.js"))],
  ["an answer in words", "no-verdicts", /in words/, () => []],
  ["an answer in another shape", "no-verdicts", /in words/, () => times(9, answer("none"))],
  ["SIGTERM", "killed", /was stopped/, ({ clientId }) => [hangAfter(() => process.kill(clientId(), "SIGTERM"))]],
  ["SIGKILL", "killed", /was stopped/, ({ clientId }) => [hangAfter(() => process.kill(clientId(), "SIGKILL"))]],
  ["Ctrl-C", "cancelled", /Cancelled/, ({ interrupt }) => [hangAfter(interrupt)]],
];

for (const [name, code, message, callsOf] of FAILURES) {
  test(`${name} gets a plain message, and the verdicts so far are kept`, {
    skip: /SIG|Ctrl/.test(name) && NO_SHELL,
  }, async (t) => {
    const { world, verify, clientId } = setUp(t, NAMES);
    let product;
    const calls = [allHold, ...callsOf({ clientId, interrupt: () => product.kill("SIGINT") })];
    const run = await verify(calls, { onStart: (child) => (product = child) });
    assert.deepEqual([run.failure?.code, run.status, run.verdicts.length], [code, 2, 8]);
    assert.match(run.stderr, message);
    if (!UNDER_WINE) assert.throws(() => process.kill(clientId(), 0), /ESRCH/);
    assert.equal((await command(world, ["verify", world.project, "--dry-run"])).files.length, 1);
  });
}

test("with no login nothing is sent", async (t) => {
  const run = await setUp(t).verify([], { env: { ANTHROPIC_API_KEY: undefined } });
  assert.deepEqual([run.failure.code, run.requests.length], ["not-logged-in", 0]);
});

test("a client that does not know one of the flags is too old, and sends nothing", { skip: NO_SHELL }, async (t) => {
  const run = await setUp(t, ["n0.md"], "--flag-of-a-later-version").verify([]);
  assert.deepEqual([run.failure.code, run.requests.length], ["too-old", 0]);
});
