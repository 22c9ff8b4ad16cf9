import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { UNDER_WINE } from "../support/wine.mjs";
import { clientContext, converse } from "./converse.mjs";
import { command } from "./product.mjs";
import { createWorld } from "./world.mjs";

const TOKEN = ["ghp", "q7Rw2LmZ9xKd4TnB6vYc1HsJ8pGe3UaF5oNi"].join("_");
const RULE = "Never mock the database in integration tests.";
const note = (name, body, description = `About ${name}`) =>
  `---\nname: ${name}\ndescription: ${description}\nmetadata:\n  type: feedback\n---\n\n${body}\n`;
const entry = (name) => `- [${name}](${name}.md) — about ${name}\n`;
const NEEDS_SHELL = { skip: UNDER_WINE && "Wine has no shell for the client" };

async function withPlugin(t, files = {}) {
  const world = createWorld();
  t.after(world.remove);
  world.repository();
  world.write({
    "~/.claude/settings.json": { permissions: { allow: ["Bash", "Write", "Edit", "Skill"] } },
    "memory:MEMORY.md": entry("mocks"),
    "memory:mocks.md": note("mocks", RULE),
    ...files,
  });
  const { plugins } = await command(world, ["plugin", "install"]);
  const file = (name) => world.path(`memory:${name}`);
  return {
    world,
    file,
    plugin: plugins[0].dir,
    read: (name) => ({ name: "Read", input: { file_path: file(name) } }),
    write: (name, content) => ({ name: "Write", input: { file_path: file(name), content } }),
    edit: (name, old_string, new_string) => ({
      name: "Edit",
      input: { file_path: file(name), old_string, new_string },
    }),
    // The client is not told where the state directory is.
    talk: (calls, options) => converse(world, { calls, env: { MEMORY_DASHBOARD_HOME: undefined }, ...options }),
  };
}

/** For each request after the first: what the model was told since its last reply. */
const told = (requests) =>
  requests.slice(1).map(({ messages }) => {
    const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
    return JSON.stringify(messages.slice(lastReply + 1));
  });

const fromUs = (requests) => told(requests).filter((text) => /memory-dashboard(?::| refused)/.test(text));

/** The transcripts hold what the user was shown. */
function shownToUser({ config }) {
  const projects = join(config, "projects");
  return readdirSync(projects, { recursive: true })
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => readFileSync(join(projects, name), "utf8").trim().split("\n"))
    .flatMap((line) => JSON.parse(line).attachment ?? [])
    .filter(({ type }) => /^hook_(?:system_message|.*error)$/.test(type))
    .map((shown) => shown.content ?? JSON.stringify(shown));
}

/** A snapshot may end after the conversation does. */
async function waitUntilKept({ root }, text) {
  const blobs = join(root, "state/history/blobs");
  const isKept = () =>
    existsSync(blobs) && readdirSync(blobs).some((name) => readFileSync(join(blobs, name), "utf8") === text);
  for (let tries = 0; tries < 100 && !isKept(); tries++) await sleep(300);
  assert.ok(isKept(), `History lacks ${text}`);
}

test("the plugin passes strict validation, and the client forgets it after remove", async (t) => {
  const { world, plugin, talk } = await withPlugin(t);
  const options = { env: { ...world.env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.env.CLIENT, ["plugin", "validate", "--strict", plugin], options);
  assert.equal(status, 0, stdout + stderr);
  assert.match(JSON.stringify(await talk([])), /memory-dashboard:verify/);
  await command(world, ["plugin", "remove"]);
  assert.doesNotMatch(JSON.stringify(await talk([])), /memory-dashboard:verify/);
  assert.equal(existsSync(plugin), false);
});

test("sound writes draw no word, and each turn's version is kept", async (t) => {
  const { world, file, read, write, edit, talk } = await withPlugin(t, { "memory:stray.md": "Wrong before.\n" });
  const calls = [
    write("deploys.md", note("deploys", "Deploy on Tuesdays.")),
    read("MEMORY.md"),
    edit("MEMORY.md", entry("mocks"), entry("mocks") + entry("deploys")),
    { name: "Write", input: { file_path: world.path("notes.md"), content: TOKEN } },
  ];
  const requests = await talk(calls);
  assert.deepEqual([requests.length, fromUs(requests), shownToUser(world)], [calls.length + 1, [], []]);
  assert.equal(readFileSync(world.path("notes.md"), "utf8"), TOKEN);
  await waitUntilKept(world, entry("mocks"));
  await waitUntilKept(world, readFileSync(file("deploys.md"), "utf8"));
});

test("a secret never lands, and Claude is told why", async (t) => {
  const { file, read, write, edit, talk } = await withPlugin(t);
  const requests = await talk([write("key.md", note("key", TOKEN)), read("mocks.md"), edit("mocks.md", RULE, TOKEN)]);
  assert.equal(fromUs(requests).filter((text) => text.includes("GitHub token on line")).length, 2);
  assert.equal(existsSync(file("key.md")), false);
  assert.equal(readFileSync(file("mocks.md"), "utf8"), note("mocks", RULE));
});

test("Claude hears of each fault after its write, and of loose ends once", async (t) => {
  const { read, write, edit, talk } = await withPlugin(t);
  const requests = await talk([
    write("cut.md", note("cut", "Deploy on Tuesdays.", '"Quoted" and more')),
    write("again.md", note("again", RULE)),
    write("fakes.md", note("fakes", RULE.replace("Never", "Always"))),
    edit("fakes.md", "About fakes", "Other words"),
    read("MEMORY.md"),
    edit("MEMORY.md", entry("mocks"), ["mocks", "again", "fakes", "typo"].map(entry).join("")),
  ]);
  const [frontmatter, duplicate, contradiction, looseEnds, ...more] = fromUs(requests);
  assert.match(frontmatter, /cannot read the description/);
  assert.match(duplicate, /same text/);
  assert.match(contradiction, /Always mock/);
  assert.match(looseEnds, /typo\.md leads nowhere.*cut\.md: Nothing leads/);
  assert.deepEqual([more, requests.length], [[], 8]);
});

test("the warning about size is the client's alone", async (t) => {
  const { read, write, talk } = await withPlugin(t);
  const facts = Array.from({ length: 210 }, (_, n) => `- Item ${n}\n`).join("");
  const requests = await talk([read("MEMORY.md"), write("MEMORY.md", entry("mocks") + facts)]);
  assert.match(told(requests)[1], /200/);
  assert.deepEqual(fromUs(requests), []);
});

test("memory that a setting redirects is guarded, also after a cd", NEEDS_SHELL, async (t) => {
  const { world, talk } = await withPlugin(t, { ".claude/settings.local.json": { autoMemoryDirectory: "~/synced" } });
  const file_path = world.path("~/synced/key.md");
  const cd = { name: "Bash", input: { command: `cd ${world.directory("sub")}` } };
  assert.match(fromUs(await talk([cd, { name: "Write", input: { file_path, content: TOKEN } }]))[0], /refused/);
  assert.equal(existsSync(file_path), false);
});

test("shell commands are guarded too", NEEDS_SHELL, async (t) => {
  const { file, talk } = await withPlugin(t);
  const bash = (command) => ({ name: "Bash", input: { command } });
  const said = fromUs(await talk([bash(`echo ${TOKEN} >> ${file("MEMORY.md")}`), bash(`rm ${file("mocks.md")}`)]));
  assert.match(said[0], /refused/);
  assert.match(said[1], /mocks\.md leads nowhere/);
  assert.equal(readFileSync(file("MEMORY.md"), "utf8"), entry("mocks"));
});

test("after a rename the user, and not Claude, is told the command that works", async (t) => {
  const { world, talk } = await withPlugin(t);
  const renamed = world.path("../app-v2");
  renameSync(world.project, renamed);
  assert.doesNotMatch(JSON.stringify(await talk([], { cwd: renamed })), /memory-dashboard move/);
  const [, from, to] = /npx memory-dashboard move "?([^\s"]+)"? "?([^\s"]+)/.exec(shownToUser(world).join());
  await command(world, ["move", from, to]);
  assert.equal((await clientContext(world, { cwd: renamed })).index, entry("mocks").trim());
});

const FAULTS = {
  "a state directory from a newer release": [
    ({ world }) => world.write({ "../../state/format.json": { version: 99, data: {} } }),
    [/too old to write/],
  ],
  "a file in place of the state directory": [
    ({ world }) => {
      rmSync(join(world.root, "state"), { recursive: true, force: true });
      world.write({ "../../state": "" });
    },
    [],
  ],
  "a busy lock": [({ world }) => world.write({ [`../../state/lock/${process.pid}-0000`]: "" }), []],
  "a plugin that has lost its code": [({ plugin }) => rmSync(join(plugin, "dist"), { recursive: true }), []],
  "a hook that crashes": [({ world, plugin }) => world.write({ [join(plugin, "dist/hook/hook.cjs")]: "(" }), []],
  "a hook that hangs": [
    ({ world, plugin }) => world.write({ [join(plugin, "dist/hook/hook.cjs")]: "setTimeout(() => {}, 60_000)" }),
    [],
  ],
};

for (const [fault, [cause, messages]] of Object.entries(FAULTS)) {
  test(`with ${fault}, the write goes through`, async (t) => {
    const installed = await withPlugin(t);
    const { world, file, read, write, talk } = installed;
    cause(installed);
    const requests = await talk([read("mocks.md"), write("mocks.md", "A fact.\n")]);
    assert.equal(readFileSync(file("mocks.md"), "utf8"), "A fact.\n");
    assert.deepEqual([requests.length, fromUs(requests)], [3, []]);
    const shown = shownToUser(world);
    assert.equal(shown.length, messages.length, shown.join());
    for (const [at, message] of messages.entries()) assert.match(shown[at], message);
  });
}

test("the skill's own commands turn a conversation's answer into a decision", NEEDS_SHELL, async (t) => {
  const { world, file, talk } = await withPlugin(t, {
    "server.js": "const port = 8080;\n",
    "memory:port.md": note("port", "The server listens on port 3000."),
  });
  const inSkill = (request, pattern) => {
    const texts = request.messages.flatMap(({ content }) => content).map((part) => part.text ?? part);
    return pattern.exec(texts.join("\n"))[1];
  };
  const evidence = [{ file: "server.js", line: 1, quote: "port = 8080" }];
  const text = note("port", "The server listens on port 8080.");
  const answers = { notes: [{ file: file("port.md"), verdict: "outdated", reason: "It is 8080.", evidence, text }] };
  const requests = await talk([
    { name: "Skill", input: { skill: "memory-dashboard:verify" } },
    (request) => ({ name: "Bash", input: { command: inSkill(request, /`(node [^`]* review [^`]*)`/) } }),
    (request) => {
      const handOver = inSkill(request, /`(node [^`]* verify --answers -)`/);
      return { name: "Bash", input: { command: `${handOver} <<'END'\n${JSON.stringify(answers)}\nEND` } };
    },
  ]);
  assert.match(told(requests)[1], /decisions.*port\.md/);
  const { decisions } = await command(world, ["review"]);
  assert.deepEqual(decisions.find(({ kind }) => kind === "verdict")?.files, [file("port.md")]);
});
